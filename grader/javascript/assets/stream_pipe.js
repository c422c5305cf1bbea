// pipe() and unpipe(): a source that pauses while a sink is full.
const host = require('../host');
const { findLife, announce } = require('./stream_life');
const has = require('./stream_changes');

/** @typedef {import('./stream_reader')} Reader */

/** These take every write at once, never end, and have no events.
 * @param {unknown} sink */
function isStandardOutput(sink) {
  const { stdout, stderr } = /** @type {any} */ (require('./process'));
  return sink === stdout || sink === stderr;
}

/** One source piped to one sink. */
class Pipe {
  /** @type {[any, string, Function][]} The listeners to remove in the end. */
  listening = [];
  isCut = false;
  awaitsDrain = false;

  /** @param {Reader} reader @param {any} sink @param {boolean} endsSink */
  constructor(reader, sink, endsSink) {
    const source = reader.life.stream;
    this.reader = reader;
    this.source = source;
    this.sink = sink;
    const isStandard = isStandardOutput(sink);
    const unpipe = () => source.unpipe(sink);
    const atEnd = endsSink && !isStandard ? () => sink.end() : unpipe;

    reader.pipes.push(this);
    if (reader.endShown) host.nextTick(atEnd);
    else this.listen(source, 'once', 'end', atEnd);
    this.listen(source, 'on', 'data', (/** @type {unknown} */ chunk) => this.pass(chunk));
    if (!isStandard) {
      this.listen(sink, 'on', 'unpipe', (/** @type {any} */ from) => from === source && this.cut());
      this.listen(sink, 'prependListener', 'error', this.sinkFailed.bind(this));
      this.listen(sink, 'once', 'close', unpipe);
      this.listen(sink, 'once', 'finish', unpipe);
      announce(sink, 'pipe', source);
    }
    if (!isStandard && sink.writableNeedDrain === true) this.hold();
    else if (!reader.flowing) source.resume();
  }

  /** @param {any} emitter @param {string} method @param {string} event @param {Function} listener */
  listen(emitter, method, event, listener) {
    emitter[method](event, listener);
    this.listening.push([emitter, event, listener]);
  }

  /** @param {unknown} chunk */
  pass(chunk) {
    const write = () => this.sink.write(chunk) === false && this.hold();
    if (!has('pipeCatchesWrite')) return void write();
    try {
      write();
    } catch (error) {
      this.sink.destroy(error);
    }
  }

  hold() {
    if (this.isCut) return;
    this.reader.fullSinks.add(this.sink);
    this.source.pause();
    if (!this.awaitsDrain) this.listen(this.sink, 'on', 'drain', () => this.release());
    this.awaitsDrain = true;
  }

  release() {
    const { fullSinks, hasDataListener } = this.reader;
    fullSinks.delete(this.sink);
    if (fullSinks.size === 0 && hasDataListener) this.source.resume();
  }

  /** Our listener must not make the error count as handled.
   * @param {unknown} error */
  sinkFailed(error) {
    this.source.unpipe(this.sink);
    if (this.sink.listenerCount('error') > 0) return;
    const life = findLife(this.sink);
    if (life && !life.errorShown) life.fail(error);
    else announce(this.sink, 'error', error);
  }

  cut() {
    const { reader, sink } = this;
    this.isCut = true;
    for (const [emitter, event, listener] of this.listening)
      emitter.removeListener(event, listener);
    const holdsSource = reader.fullSinks.size > 0 || reader.hadSeveralPipes;
    if (!this.awaitsDrain || !holdsSource) return;
    if (has('unpipeAlwaysReleases') || (findLife(sink)?.writer?.owesDrain ?? true)) this.release();
  }
}

/** @param {Reader} reader @param {any} sink @param {{end?: boolean}} [options] */
function pipe(reader, sink, options) {
  if (reader.pipes.some(each => each.sink === sink)) host.unsupported('piping twice to one stream');
  reader.hadSeveralPipes ||= reader.pipes.length > 0;
  new Pipe(reader, sink, options?.end !== false);
}

/** @param {Reader} reader @param {unknown} [sink] all of them, if none is given */
function unpipe(reader, sink) {
  /** @type {Pipe[]} */
  const leaving = reader.pipes.filter(each => !sink || each.sink === sink);
  if (leaving.length === 0) return;
  reader.pipes = reader.pipes.filter(each => !leaving.includes(each));
  if (reader.pipes.length === 0) reader.life.stream.pause();
  for (const each of leaving) {
    if (isStandardOutput(each.sink)) each.cut();
    else announce(each.sink, 'unpipe', each.source, { hasUnpiped: false });
  }
}

module.exports = { pipe, unpipe, isStandardOutput };
