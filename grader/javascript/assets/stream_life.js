// What both directions of a stream share: its construction, its error, and its closing.
const host = require('../host');
const { EventEmitter, emitNow } = require('./emitter');
const { streamError, eitherError } = require('./stream_errors');
const has = require('./stream_changes');

const LIFE = Symbol('life');

/** @param {any} stream @returns {Life | undefined} */
const findLife = stream => (Object(stream) === stream && LIFE in stream ? stream[LIFE] : undefined);

/** @param {any} stream @returns {Life} */
const lifeOf = stream => stream[LIFE] ?? host.unsupported('a stream whose constructor did not run');

/** Emits one of Node's own events. A program may have replaced emit(), to watch them.
 * @param {any} emitter @param {string} event @param {unknown[]} values
 * @returns {boolean} whether it has listeners */
function announce(emitter, event, ...values) {
  if (event === 'close' && host.postponesClose()) {
    host.openPort(() => announce(emitter, event, ...values)).close();
    return true;
  }
  if (EventEmitter.prototype.listenerCount.call(emitter, event) > 0) host.labelEvent(event);
  const isReplaced = emitter.emit !== EventEmitter.prototype.emit;
  return isReplaced ? emitter.emit(event, ...values) : emitNow(emitter, event, ...values);
}

/** @param {boolean} objectMode @returns {number} */
const defaultMark = objectMode => (objectMode ? 16 : (has('largeMark') ? 64 : 16) * 1024);

/** The settings of one direction. A duplex stream may give each its own.
 * @param {Record<string, any>} options @param {'readable' | 'writable'} [side] */
function sideSettings(options, side) {
  const objectMode = Boolean(options.objectMode || (side && options[`${side}ObjectMode`]));
  const own = side && options[`${side}HighWaterMark`];
  const mark = options.highWaterMark ?? own ?? defaultMark(objectMode);
  if (!Number.isInteger(mark) || mark < 0) host.unsupported('this highWaterMark');
  return { objectMode, mark };
}

class Life {
  /** @type {import('./stream_reader') | undefined} */
  reader;
  /** @type {import('./stream_writer') | undefined} */
  writer;
  /** False while _construct() is at work. */
  isReady = true;
  isDestroyed = false;
  /** _destroy() has answered. */
  isClosed = false;
  /** @type {any} The first. */
  error = null;
  errorShown = false;
  closeShown = false;
  /** @type {((error: unknown) => void) | undefined} A destroy() that waits for _construct(). */
  tearDownLater;

  /** @param {any} stream @param {Record<string, any>} options */
  constructor(stream, options) {
    this.stream = stream;
    this.autoDestroy = options.autoDestroy !== false;
    this.emitsClose = options.emitClose !== false;
    Object.defineProperty(stream, LIFE, { value: this, configurable: true });
  }

  get isBroken() {
    return this.isDestroyed || Boolean(this.error);
  }

  /** @param {string} event @param {unknown[]} values */
  emit(event, ...values) {
    announce(this.stream, event, ...values);
  }

  /** Holds all reading and writing back until the stream's _construct() has answered. */
  construct() {
    this.isReady = false;
    /** @param {unknown} error */
    const answer = error => host.nextTick(() => this.constructed(error));
    host.nextTick(() => {
      try {
        this.stream._construct(answer);
      } catch (error) {
        answer(error);
      }
    });
  }

  /** @param {unknown} error */
  constructed(error) {
    if (this.isReady) return this.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'));
    this.isReady = true;
    if (this.isDestroyed) return this.tearDownLater?.(error);
    if (error) return this.fail(error, true);
    this.reader?.start();
    this.writer?.start();
  }

  /** @param {unknown} error @param {boolean} [later] whether the caller is still on the stack */
  fail(error, later) {
    if (this.isDestroyed) return;
    if (this.autoDestroy) return void this.stream.destroy(error);
    if (!error) return;
    this.error ||= error;
    if (later) host.nextTick(() => this.showError(error));
    else this.showError(error);
  }

  /** @param {unknown} error */
  showError(error) {
    if (this.errorShown) return;
    this.errorShown = true;
    this.emit('error', error);
  }

  /** A stream destroys itself once every direction that it has is done. */
  retireIfDone() {
    const { reader, writer } = this;
    const isDone = (!reader || reader.endShown) && (!writer || writer.isFinished);
    if (this.autoDestroy && isDone) this.stream.destroy();
  }

  /** @param {unknown} error @param {unknown} done */
  destroy(error, done) {
    const notify = typeof done === 'function' ? done : () => {};
    if (this.isDestroyed) return void notify();
    this.writer?.abandonSoon();
    this.error ||= error || null;
    this.isDestroyed = true;
    if (this.isReady) this.tearDown(error, notify);
    else this.tearDownLater = other => this.tearDown(eitherError(other, error), notify);
  }

  /** @param {unknown} reason @param {Function} notify */
  tearDown(reason, notify) {
    /** @param {unknown} error */
    const answer = error => {
      if (this.isClosed) return;
      this.isClosed = true;
      this.error ||= error || null;
      notify(error);
      host.nextTick(() => {
        if (error) this.showError(error);
        this.closeShown = true;
        if (this.emitsClose) this.emit('close');
      });
    };
    try {
      this.stream._destroy(reason || null, answer);
    } catch (error) {
      answer(error);
    }
  }
}

module.exports = { Life, lifeOf, findLife, announce, defaultMark, sideSettings };
