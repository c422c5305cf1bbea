// What fs.createReadStream returns. The runtime decides when each event comes.
const host = require('../host');
const { EventEmitter, emitNow, adding } = require('./emitter');
const { pathOf, optionsOf, contents, lateFailure } = require('./file_calls');

const UNSUPPORTED_EVENTS = ['readable', 'pause', 'resume'];

/** How many of the bytes are whole UTF-8 characters.
 * @param {Uint8Array} bytes */
function wholeLength(bytes) {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - back] << 24));
    if (leadingOnes !== 1) return leadingOnes > back ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

class ReadStream extends EventEmitter {
  #handle;
  /** @type {unknown} */
  #encoding;
  /** @type {unknown} */
  #error;
  /** The start of a character that the next chunk ends. */
  #unfinished = new Uint8Array(0);

  /** @param {unknown} path @param {unknown} options */
  constructor(path, options) {
    super();
    const { encoding, highWaterMark: size = 64 * 1024 } = optionsOf(
      options,
      'createReadStream',
      'highWaterMark',
    );
    if (!Number.isInteger(size) || size < 1) host.unsupported('this highWaterMark');
    this.path = pathOf(path);
    this.#encoding = encoding;
    this.#handle = host.openStream({ name: 'open', path: this.path, size }, (event, detail) => {
      if (event === 'data') this.#emitData(detail);
      else if (event === 'error')
        emitNow(
          this,
          event,
          detail ? lateFailure(detail, { path: this.path }, false) : this.#error,
        );
      else if (event === 'open') emitNow(this, event, host.newSerial());
      else emitNow(this, event);
    });
  }

  /** @param {ArrayBuffer} chunk */
  #emitData(chunk) {
    if (/^utf-?8$/i.test(`${this.#encoding}`)) {
      const bytes = new Uint8Array(this.#unfinished.length + chunk.byteLength);
      bytes.set(this.#unfinished);
      bytes.set(new Uint8Array(chunk), this.#unfinished.length);
      const length = wholeLength(bytes);
      this.#unfinished = bytes.slice(length);
      chunk = bytes.buffer.slice(0, length);
    }
    if (chunk.byteLength > 0) emitNow(this, 'data', contents(chunk, this.#encoding));
  }

  /** @param {string} event */
  [adding](event) {
    if (UNSUPPORTED_EVENTS.includes(event)) host.unsupported(`the stream event '${event}'`);
  }

  /** @param {string} event @param {Function} listener */
  on(event, listener) {
    super.on(event, listener);
    if (event === 'data') this.#handle.consume();
    return this;
  }

  /** @param {string} event @param {Function} listener */
  addListener(event, listener) {
    return this.on(event, listener);
  }

  /** @param {unknown} encoding */
  setEncoding(encoding = 'utf8') {
    this.#encoding = encoding;
    return this;
  }

  pause() {
    this.#handle.pause();
    return this;
  }

  resume() {
    this.#handle.resume();
    return this;
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (!this.destroyed) this.#error = error;
    this.#handle.destroy(Boolean(error));
    return this;
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (callback) host.unsupported("a callback of a stream's close()");
    this.destroy();
  }

  get destroyed() {
    return this.#handle.isDestroyed();
  }

  [Symbol.asyncIterator]() {
    host.unsupported('for await over a stream');
  }
}
host.guard(ReadStream.prototype, 'ReadStream');

module.exports = ReadStream;
