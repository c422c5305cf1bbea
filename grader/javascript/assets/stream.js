// node:stream
const { Stream, Readable, Writable, Duplex, refuseMembers } = require('./stream_classes');
const { Transform, PassThrough } = require('./stream_transform');
const { defaultMark } = require('./stream_life');

/** @param {any[]} stages and then the callback */
function pipeline(...stages) {
  const callback = stages.pop();
  return require('./stream_pipeline').startPipeline(stages, callback);
}

/** @param {unknown} stream @param {unknown} options @param {unknown} [callback] */
function finished(stream, options, callback) {
  return require('./stream_finished').finished(stream, options, callback);
}

/** @param {unknown} signal @param {unknown} stream */
function addAbortSignal(signal, stream) {
  return require('./stream_finished').addAbortSignal(signal, stream);
}

for (const call of [pipeline, finished]) {
  Object.defineProperty(call, Symbol.for('nodejs.util.promisify.custom'), {
    get: () => /** @type {any} */ (require('./stream_promises'))[call.name],
  });
}
Object.defineProperty(Stream, 'promises', {
  get: () => require('./stream_promises'),
  enumerable: true,
});
// No guard, since every subclass would inherit it for its own static members.
refuseMembers(
  Stream,
  'stream',
  'compose destroy duplexPair isDestroyed isDisturbed isErrored isReadable isWritable ' +
    'setDefaultHighWaterMark',
);

module.exports = Object.assign(Stream, {
  Stream,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  pipeline,
  finished,
  addAbortSignal,
  getDefaultHighWaterMark: defaultMark,
});
