// What fs.promises.open gives.
const host = require('../host');
const { EventEmitter, emitNow } = require('./emitter');
const { optionsOf, bytesOf, start, promiseOf } = require('./file_calls');
const { PLANNERS } = require('./file_descriptors');
const { readAll, writeAll } = require('./file_stages');

class FileHandle extends EventEmitter {
  #number;
  /** Calls and streams that close() waits for. */
  #users = 0;
  /** @type {Promise<void> | undefined} */
  #closing;
  /** @type {(() => void) | undefined} */
  #closeWhenIdle;

  /** @param {number} number */
  constructor(number) {
    super();
    this.#number = number;
  }

  get fd() {
    return this.#number;
  }

  #leave() {
    if (--this.#users === 0) this.#closeWhenIdle?.();
  }

  /** @param {(done: (...outcome: any[]) => void) => void} call */
  #use(call) {
    if (this.#closing) host.unsupported('using a FileHandle that is closed');
    return promiseOf(done => {
      call((error, result) => {
        this.#leave();
        done(error, result);
      });
      this.#users++;
    });
  }

  /** @param {string} name @param {string} count the result's name for it @param {unknown[]} values */
  #transfer(name, count, values) {
    /** @param {Function} done */
    const naming =
      done =>
      (/** @type {unknown[]} */ ...[error, size, buffer]) =>
        done(error, Object.assign(Object.create(null), { [count]: size, buffer }));
    return this.#use(done => start(PLANNERS[name](this.fd, ...values), true, naming(done)));
  }

  /** @param {unknown[]} values */
  read(...values) {
    return this.#transfer('read', 'bytesRead', values);
  }

  /** @param {unknown[]} values */
  write(...values) {
    return this.#transfer('write', 'bytesWritten', values);
  }

  stat() {
    return this.#use(done => start(PLANNERS.fstat(this.fd), true, done));
  }

  sync() {
    return this.#use(done => start(PLANNERS.fsync(this.fd), true, done));
  }

  /** @param {unknown} [options] */
  readFile(options) {
    const { encoding } = optionsOf(options, 'readFile');
    return this.#use(done => readAll(this.fd, { promised: true, encoding }, done));
  }

  /** @param {unknown} data @param {unknown} [options] */
  writeFile(data, options) {
    const bytes = bytesOf(data, optionsOf(options, 'writeFile').encoding);
    if (bytes.byteLength === 0) host.unsupported('writing nothing to a FileHandle');
    return this.#use(done => writeAll(this.fd, bytes, { promised: true }, done));
  }

  /** @param {unknown} data @param {unknown} [options] */
  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  /** @param {'ReadStream' | 'WriteStream'} kind @param {unknown} options */
  #stream(kind, options) {
    /** @type {import('./file_streams').Carrier} */
    const carrier = {
      descriptor: this.fd,
      start: (plan, done) =>
        promiseOf(own => start(plan, true, own)).then(r => done(null, r), done),
      close: done => {
        this.#leave();
        this.close().then(() => done(null));
      },
    };
    const stream = new (require('./file_streams')[kind])(carrier, options);
    this.#users++;
    /** @type {any} */ (this).on('close', () => stream.close());
    return stream;
  }

  /** @param {unknown} [options] */
  createReadStream(options) {
    return this.#stream('ReadStream', options);
  }

  /** @param {unknown} [options] */
  createWriteStream(options) {
    return this.#stream('WriteStream', options);
  }

  /** @param {unknown} [options] */
  readLines(options) {
    const input = this.createReadStream(options);
    return require('./readline').createInterface({ input, crlfDelay: Infinity });
  }

  close() {
    if (this.#number < 0) return Promise.resolve();
    if (this.#closing) return this.#closing;
    this.#closing = promiseOf(done => {
      this.#closeWhenIdle = () => {
        start(PLANNERS.close(this.fd), true, done);
        this.#number = -1;
      };
    });
    if (this.#users === 0) this.#closeWhenIdle?.();
    emitNow(this, 'close');
    return this.#closing;
  }
}
host.guard(FileHandle.prototype, 'FileHandle');

module.exports = FileHandle;
