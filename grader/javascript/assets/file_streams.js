// fs.createReadStream and fs.createWriteStream. Opening, closing and each chunk take one trip.
const host = require('../host');
const { Readable, Writable } = /** @type {any} */ (require('./stream_classes'));
const { lifeOf, announce } = require('./stream_life');
const { streamError } = require('./stream_errors');
const { pathOf, optionsOf, bytesOf, expectOwnersMode, start } = require('./file_calls');
const { PLANNERS, planRead, planWrite } = require('./file_descriptors');

/**
 * @typedef {(error?: unknown, result?: any) => void} Callback
 * @typedef {import('./file_calls').Plan} Plan
 * @typedef {object} Carrier How the calls of a FileHandle's stream are made.
 * @property {number} descriptor
 * @property {(plan: Plan, done: Callback) => void} start
 * @property {(done: Callback) => void} close
 */

const SHARED_OPTIONS = 'flags mode start highWaterMark autoClose emitClose signal'.split(' ');

/** The file under a stream. It is not closed while a call on it is under way. */
class StreamFile {
  /** @type {number | null} */
  descriptor = null;
  isBusy = false;
  /** @type {Callback | undefined} */
  closeWhenIdle;

  /** @param {any} source a path, or a Carrier @param {Record<string, any>} options
   * @param {string} usualFlags */
  constructor(source, { flags, mode, start: position, end = Infinity }, usualFlags) {
    const isCarried = source?.constructor === Object && 'descriptor' in source;
    /** @type {Carrier | undefined} */
    this.carrier = isCarried ? source : undefined;
    this.path = isCarried ? undefined : pathOf(source);
    this.descriptor = this.carrier?.descriptor ?? null;
    this.flags = flags ?? usualFlags;
    /** @type {number | undefined} */
    this.position = position;
    this.left = end + 1 - (position ?? 0);
    expectOwnersMode(mode);
    if (
      !(this.left > 0) ||
      (position !== undefined && !(Number.isInteger(position) && position >= 0))
    ) {
      host.unsupported('this range of a file stream');
    }
  }

  /** @param {object} stream @param {Callback} done */
  open(stream, done) {
    if (this.carrier) return done();
    /** @type {Callback} */
    const opened = (error, descriptor) => {
      done(error);
      if (error) return;
      this.descriptor = descriptor;
      announce(stream, 'open', descriptor);
      announce(stream, 'ready');
    };
    start(PLANNERS.open(this.path, this.flags), false, opened);
  }

  /** @param {Plan} plan @param {(error: unknown, result: any) => unknown} done returns the error
   * that a stream which was destroyed meanwhile closes with */
  call(plan, done) {
    /** @type {Callback} */
    const returned = (error, result) => {
      const { closeWhenIdle } = this;
      this.isBusy = false;
      const failure = done(error, result);
      closeWhenIdle?.(failure);
    };
    this.isBusy = true;
    if (this.carrier) this.carrier.start(plan, returned);
    else start(plan, false, returned);
  }

  /** @param {number} size */
  advance(size) {
    this.left -= size;
    if (this.position !== undefined) this.position += size;
  }

  /** @param {unknown} error @param {Callback} done */
  close(error, done) {
    const { descriptor } = this;
    if (this.isBusy) this.closeWhenIdle = other => this.close(error || other, done);
    else if (descriptor === null) done(error);
    else {
      this.descriptor = null;
      if (this.carrier) this.carrier.close(() => done(error));
      else start(PLANNERS.close(descriptor), false, () => done(error));
    }
  }
}

/** @param {any} Base Readable or Writable */
const onFile = Base =>
  class extends Base {
    #file;

    /** @param {StreamFile} file @param {Record<string, any>} options */
    constructor(file, options) {
      super({ ...options, autoDestroy: options.autoClose ?? true });
      this.#file = file;
      this.path = file.path;
    }

    get fd() {
      return this.#file.descriptor;
    }

    get pending() {
      return this.fd === null;
    }

    /** @param {Callback} done */
    _construct(done) {
      this.#file.open(this, done);
    }

    /** @param {unknown} error @param {Callback} done */
    _destroy(error, done) {
      this.#file.close(error, done);
    }
  };

class ReadStream extends onFile(Readable) {
  #file;
  bytesRead = 0;

  /** @param {unknown} source @param {unknown} given */
  constructor(source, given) {
    const options = optionsOf(given, 'createReadStream', 'end', ...SHARED_OPTIONS);
    const file = new StreamFile(source, options, 'r');
    super(file, { ...options, highWaterMark: options.highWaterMark ?? 64 * 1024 });
    this.#file = file;
  }

  /** @param {number} wanted */
  _read(wanted) {
    const file = this.#file;
    const size = Math.min(wanted, file.left);
    if (size === 0) return void this.push(null);
    file.call(planRead(file.descriptor, size, file.position), (error, chunk) => {
      if (this.destroyed) return error;
      if (error) return lifeOf(this).fail(error);
      file.advance(chunk.length);
      this.bytesRead += chunk.length;
      return void this.push(chunk.length > 0 ? chunk : null);
    });
  }

  /** @param {unknown} [done] */
  close(done) {
    if (typeof done === 'function') require('./stream_finished').finished(this, done);
    this.destroy();
  }
}

class WriteStream extends onFile(Writable) {
  #file;
  bytesWritten = 0;

  /** @param {unknown} source @param {unknown} given */
  constructor(source, given) {
    const options = optionsOf(given, 'createWriteStream', ...SHARED_OPTIONS);
    const file = new StreamFile(source, options, 'w');
    super(file, { ...options, defaultEncoding: options.encoding });
    this.#file = file;
  }

  /** @param {any} chunk @param {string} call @param {Callback} done */
  #put(chunk, call, done) {
    const file = this.#file;
    file.call(planWrite(file.descriptor, bytesOf(chunk), file.position), () => {
      const error = this.destroyed ? streamError('ERR_STREAM_DESTROYED', call) : undefined;
      if (!error) this.bytesWritten += chunk.length;
      done(error);
      return error;
    });
    file.advance(chunk.length);
  }

  /** @param {Uint8Array} chunk @param {unknown} _encoding @param {Callback} done */
  _write(chunk, _encoding, done) {
    this.#put(chunk, 'write', done);
  }

  /** @param {{chunk: Uint8Array}[]} writes @param {Callback} done */
  _writev(writes, done) {
    this.#put(require('./buffer').Buffer.concat(writes.map(each => each.chunk)), 'writev', done);
  }

  /** @param {any} [done] */
  close(done) {
    if (done && this.closed) return host.nextTick(done);
    if (done) this.on('close', done);
    if (!lifeOf(this).autoDestroy) this.on('finish', this.destroy);
    this.end();
  }
}

module.exports = { ReadStream, WriteStream };
