// process.stdout or process.stderr as the last stage of a pipeline, which ends it. What is printed
// after that is lost or not, depending on where the output goes.
const host = require('../host');
const { Writable } = require('./stream_classes');

/** @param {any} output */
function standInFor(output) {
  if (host.startData || host.hearsOfOutput) {
    host.unsupported('a pipeline into an output that has listeners, or that of a worker,');
  }
  const stream = Writable({
    decodeStrings: false,
    /** @param {unknown} chunk @param {unknown} encoding @param {() => void} done */
    write(chunk, encoding, done) {
      output.write(chunk, encoding === 'buffer' ? undefined : encoding);
      done();
    },
    /** The end of a file takes ticks, and that of a pipe a turn of the loop.
     * @param {() => void} done */
    final(done) {
      if (host.quirk()) host.setImmediate(() => host.setImmediate(done));
      else done();
    },
  });
  stream.end = () => {
    host.isOutputEnded ||= output === require('./process').stdout && !stream.destroyed;
    return Writable.prototype.end.call(stream);
  };
  host.pipesIntoOutput = true;
  return stream;
}

module.exports = { standInFor };
