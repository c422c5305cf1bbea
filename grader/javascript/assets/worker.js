// Worker: a thread, as its parent sees it.
const host = require('../host');
const { knownOptions } = require('./checks');
const { EventEmitter, emitNow, adding } = require('./emitter');
const { pack, unpack } = require('./transit');

/** @param {any} file */
function pathOf(file) {
  if (typeof file !== 'string') {
    if (file?.protocol !== 'file:') host.unsupported('a Worker from anything but a file');
    return require('./url').fileURLToPath(file);
  }
  if (/^\.{0,2}\//.test(file)) return file;
  if (file.startsWith('file:')) host.unsupported('a Worker from the text of a URL');
  const message =
    'The worker script or module filename must be an absolute path or a relative path starting ' +
    `with './' or '../'. Received "${file}"`;
  throw require('./codes').coded(TypeError, 'ERR_WORKER_PATH', message);
}

class Worker extends EventEmitter {
  #handle;
  #hasExited = false;

  /** @param {unknown} file @param {unknown} [options] */
  constructor(file, options) {
    super();
    const { workerData } = knownOptions(options, 'Worker', 'workerData', 'name');
    const start = pack({ workerData, variables: require('./environment').variables });
    this.#handle = host.startWorker(pathOf(file), start, (event, text) =>
      event === 'exit' ? this.#exit(Number(text)) : this.#tell(event, text),
    );
    this.on('removeListener', (/** @type {unknown} */ event) => this.#count(event, false));
  }

  /** These come by a port, whose listeners' errors wait for a tick.
   * @param {string} event @param {string} text */
  #tell(event, text) {
    try {
      emitNow(this, event, ...(event === 'online' ? [] : [unpack(text)]));
    } catch (error) {
      require('./event_target').throwOnTick(error);
    }
  }

  /** @param {number} code */
  #exit(code) {
    this.#hasExited = true;
    emitNow(this, 'exit', code);
  }

  /** Messages wait until there is a listener, which then holds the loop.
   * @param {unknown} event @param {boolean} isAdding */
  #count(event, isAdding) {
    if (event === 'message' && this.listenerCount(event) === 0) {
      this.#handle.setStarted(isAdding);
      this.#handle.setRef(isAdding);
    }
  }

  /** @param {unknown} event */
  [adding](event) {
    this.#count(event, true);
    if (event === 'online' && !this.#hasExited && !this.#handle.expectOnline()) {
      host.refuse("it listens for 'online' when that may have passed. Listen right after `new`");
    }
  }

  get threadId() {
    return this.#hasExited ? -1 : this.#handle.id;
  }

  /** @param {unknown} message @param {unknown} [transfer] */
  postMessage(message, transfer) {
    if (!this.#hasExited) this.#handle.post(pack(message, transfer));
  }

  /** @param {unknown} [callback] */
  terminate(callback) {
    if (typeof callback === 'function') host.unsupported('Worker.terminate with a callback');
    if (this.#hasExited) return Promise.resolve();
    this.#handle.terminate();
    return new Promise(resolve => this.once('exit', resolve));
  }

  ref() {
    this.#handle.hold(true);
  }

  unref() {
    this.#handle.hold(false);
  }
}
host.guard(Worker.prototype, 'Worker');

module.exports = { Worker };
