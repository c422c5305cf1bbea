// stream.finished(): one callback, when a stream has ended, failed, or closed too soon.
// An emitter that only acts as a stream, as HTTP's outgoing messages do, is judged by its members.
const host = require('../host');
const { needFunction } = require('./checks');
const { findLife } = require('./stream_life');
const { streamError, abortError } = require('./stream_errors');
const has = require('./stream_changes');

/** Looks a member up without meeting a guard.
 * @param {any} object @param {PropertyKey} name */
const memberOf = (object, name) => {
  for (let link = Object(object); link; link = Object.getPrototypeOf(link)) {
    if (host.guardedAs(link) === undefined && Object.hasOwn(link, name)) return object[name];
  }
  return undefined;
};

/** @param {any} stream @param {string} method */
const actsWith = (stream, method) =>
  typeof memberOf(stream, method) === 'function' && typeof memberOf(stream, 'on') === 'function';

/** @param {any} stream */
function canRead(stream) {
  const life = findLife(stream);
  return life ? Boolean(life.reader && !life.reader.isDisabled) : actsWith(stream, 'pipe');
}

/** @param {any} stream */
function canWrite(stream) {
  const life = findLife(stream);
  return life ? Boolean(life.writer && !life.writer.isDisabled) : actsWith(stream, 'write');
}

/** @param {any} stream */
const isStream = stream => Boolean(findLife(stream)) || canRead(stream) || canWrite(stream);

/** Whether all has been read, though `end` may be still to come.
 * @param {any} stream */
function isReadOut(stream) {
  const { reader, error } = findLife(stream) ?? {};
  if (!reader || reader.isDisabled || error) return false;
  return reader.endShown || (reader.isExhausted && reader.chunks.size === 0);
}

/** Whether all has been written, though `finish` may be still to come.
 * @param {any} stream */
function isWrittenOut(stream) {
  if (!canWrite(stream)) return false;
  const { writer, error } = findLife(stream) ?? {};
  if (!writer) return memberOf(stream, 'writableFinished') === true;
  return writer.isFinished || (!error && writer.isEnded && writer.size === 0);
}

/** @typedef {{readable?: boolean, writable?: boolean, error?: boolean, signal?: any}} Options */

class Watch {
  /** @type {[string, Function][]} */
  listening = [];

  /** @param {any} stream @param {Options} options @param {Function} callback */
  constructor(stream, options, callback) {
    const life = findLife(stream);
    this.stream = stream;
    this.life = life;
    this.signal = options.signal;
    /** @type {Function | undefined} */
    this.callback = callback;
    this.reads = options.readable ?? canRead(stream);
    this.writes = options.writable ?? canWrite(stream);
    this.isRead = isReadOut(stream);
    this.isWritten = isWrittenOut(stream);
    const watchesAll = this.reads === canRead(stream) && this.writes === canWrite(stream);
    this.awaitsClose = watchesAll && life?.autoDestroy && life.emitsClose && !life.isClosed;
    this.abort = () => {
      this.settle(abortError(this.signal));
      this.stop();
    };
  }

  /** @param {boolean} hearsErrors */
  start(hearsErrors) {
    const verdict = this.verdictWithoutEvents();
    if (verdict && has('finishedJudgesAtOnce')) {
      const error = verdict();
      if (hearsErrors) this.listen('error', () => {});
      return host.nextTick(() => this.settle(error));
    }
    const closed = () => this.settle(this.verdictAtClose());
    if (!this.awaitsClose && typeof memberOf(this.stream, 'aborted') === 'boolean') {
      this.listen('aborted', closed);
    }
    this.listen('end', () => this.sideDone('isRead', this.writes || !this.stream.writable));
    this.listen('finish', () =>
      this.sideDone('isWritten', this.reads || !canStillRead(this.stream)),
    );
    if (hearsErrors) this.listen('error', (/** @type {unknown} */ error) => this.settle(error));
    this.listen('close', closed);
    if (verdict) host.nextTick(() => this.settle(verdict()));
    if (this.signal?.aborted) host.nextTick(this.abort);
    else this.signal?.addEventListener('abort', this.abort);
  }

  /** @param {string} event @param {Function} listener */
  listen(event, listener) {
    this.stream.on(event, listener);
    this.listening.push([event, listener]);
  }

  /** How to judge a stream that will emit nothing more of what is watched.
   * @returns {(() => unknown) | undefined} */
  verdictWithoutEvents() {
    const { stream, life } = this;
    if (life ? life.isClosed : memberOf(stream, 'closed')) return () => this.verdictAtClose();
    const isOver = life?.errorShown ? !this.awaitsClose : this.areWatchedSidesOver();
    return isOver ? () => life?.error : undefined;
  }

  areWatchedSidesOver() {
    const { stream, life } = this;
    const isReadable = canStillRead(stream);
    const isWritable = canStillWrite(stream);
    if (!this.reads && (!this.awaitsClose || isReadable) && !life?.writer?.unreported) {
      if (this.isWritten || isWritable === false) return true;
    }
    if (this.writes || (this.awaitsClose && !isWritable)) return false;
    return this.isRead || isReadable === false;
  }

  verdictAtClose() {
    const { stream, life } = this;
    if (life?.error) return life.error;
    const isUnread = life && canRead(stream) && this.reads && !this.isRead && !isReadOut(stream);
    const isUnwritten = this.writes && !this.isWritten && !isWrittenOut(stream);
    return isUnread || isUnwritten ? streamError('ERR_STREAM_PREMATURE_CLOSE') : undefined;
  }

  /** @param {'isRead' | 'isWritten'} side @param {boolean} closeFollows */
  sideDone(side, closeFollows) {
    this[side] = true;
    this.awaitsClose &&= !this.stream.destroyed;
    if (this.awaitsClose && closeFollows) return;
    if ((this.isRead || !this.reads) && (this.isWritten || !this.writes)) this.settle();
  }

  /** @param {unknown} [error] */
  settle(error) {
    const { callback } = this;
    this.callback = undefined;
    this.signal?.removeEventListener('abort', this.abort);
    callback?.apply(this.stream, error ? [error] : []);
  }

  stop() {
    this.callback = undefined;
    for (const [event, listener] of this.listening) this.stream.removeListener(event, listener);
  }
}

/** @param {any} stream @returns {boolean | undefined} undefined if it has no such side */
const canStillRead = stream => findLife(stream)?.reader && stream.readable;

/** @param {any} stream @returns {boolean | undefined} */
const canStillWrite = stream =>
  memberOf(stream, 'writable') && !stream.destroyed && !stream.writableEnded;

/** @param {any} stream @param {any} options @param {any} [callback]
 * @returns {() => void} which removes the listeners */
function finished(stream, options, callback) {
  if (callback === undefined) [options, callback] = [undefined, options];
  needFunction(callback, 'callback');
  if (require('./stream_pipe').isStandardOutput(stream))
    host.unsupported('awaiting the end of the output');
  if (!isStream(stream)) throw host.badArgument('that is no stream');
  const watch = new Watch(stream, options ?? {}, callback);
  watch.start(options?.error !== false);
  return () => watch.stop();
}

/** Destroys a stream. One that still had work to do fails, as aborted if no error is given.
 * @param {any} stream @param {unknown} error */
function abandon(stream, error) {
  if (stream.destroyed) return;
  stream.destroy(error || (canStillRead(stream) || canStillWrite(stream) ? abortError() : null));
}

/** @param {any} signal @param {any} stream */
function addAbortSignal(signal, stream) {
  if (!isStream(stream) || typeof signal?.aborted !== 'boolean') {
    throw host.badArgument('a signal and a stream are needed');
  }
  const abort = () => stream.destroy(abortError(signal));
  if (signal.aborted) abort();
  else {
    signal.addEventListener('abort', abort);
    finished(stream, () => signal.removeEventListener('abort', abort));
  }
  return stream;
}

module.exports = { finished, abandon, addAbortSignal, isStream, canRead, canStillRead, memberOf };
