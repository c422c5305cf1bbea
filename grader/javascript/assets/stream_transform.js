// Transform and PassThrough: a duplex stream whose writes wait for room on its reading side.
const host = require('../host');
const { Duplex, derive, adoptHooks } = require('./stream_classes');
const { lifeOf } = require('./stream_life');
const { streamError } = require('./stream_errors');

/** @typedef {(error?: unknown, value?: unknown) => void} Callback */

/** @type {WeakMap<object, Callback>} The answer to a write, held back until somebody reads. */
const heldBack = new WeakMap();

/** @param {any} stream @param {Callback} done */
function flushAndEnd(stream, done) {
  /** @type {Callback} */
  const flushed = (error, rest) => {
    if (error) return done(error);
    if (rest !== undefined && rest !== null) stream.push(rest);
    stream.push(null);
    done();
  };
  if (typeof stream._flush === 'function' && !stream.destroyed) stream._flush(flushed);
  else flushed();
}

/** @this {any} @param {Record<string, any>} [options] @returns {any} */
function Transform(options) {
  if (!(this instanceof Transform)) return Reflect.construct(Transform, [options]);
  const stream = /** @type {any} */ (this);
  const buffersNothing = (options?.highWaterMark ?? options?.readableHighWaterMark) === 0;
  const marks = buffersNothing && {
    highWaterMark: null,
    readableHighWaterMark: 0,
    writableHighWaterMark: options?.writableHighWaterMark || 0,
  };
  Duplex.call(stream, marks ? { ...options, ...marks } : options);
  Object.assign(lifeOf(stream).reader ?? {}, { holdsPushes: false });
  adoptHooks(stream, options ?? {}, ['transform', 'flush']);
  // With a final() of the program's own, the flush comes after it.
  stream.on('prefinish', () => {
    if (stream._final === Reflect.get(Transform.prototype, '_final')) return;
    flushAndEnd(stream, error => error && stream.destroy(error));
  });
  return undefined;
}

derive(Transform, Duplex, {
  _transform() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_transform()');
  },
  /** @param {Callback} done */
  _final(done) {
    flushAndEnd(this, done);
  },
  /** @param {unknown} chunk @param {unknown} encoding @param {Callback} done */
  _write(chunk, encoding, done) {
    const { reader, writer } = /** @type {any} */ (lifeOf(this));
    const before = reader.chunks.size;
    /** @type {Callback} */
    const transformed = (error, result) => {
      if (error) return done(error);
      if (result !== undefined && result !== null) this.push(result);
      const { size } = reader.chunks;
      if (reader.isExhausted) host.nextTick(done);
      else if (size >= reader.mark && size !== before && !writer.isEnded) heldBack.set(this, done);
      else done();
    };
    this._transform(chunk, encoding, transformed);
  },
  _read() {
    const done = heldBack.get(this);
    heldBack.delete(this);
    done?.();
  },
});

/** @this {any} @param {object} [options] @returns {any} */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
  return Transform.call(this, options);
}

derive(PassThrough, Transform, {
  /** @param {unknown} chunk @param {unknown} _encoding @param {Callback} done */
  _transform: (chunk, _encoding, done) => done(null, chunk),
});

module.exports = { Transform, PassThrough };
