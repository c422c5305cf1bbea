// node:process, and the global.
const host = require('../host');
const { EventEmitter, emitNow, adding } = require('./emitter');

const UNSUPPORTED_EVENTS = ['multipleResolves', 'worker'];
const NANOSECONDS = 1e9;

/** @param {unknown} code */
function setExitCode(code) {
  const isUnset = code === undefined || code === null;
  if (!isUnset && !Number.isInteger(typeof code === 'string' && code ? Number(code) : code)) {
    host.unsupported('an exit code that is no integer');
  }
  host.exitCode = isUnset ? undefined : Number(code);
}

const nanosecondsNow = () => Math.round(require('./perf_hooks').performance.now() * 1e6);

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  const [seconds, nanoseconds] = since;
  const total = nanosecondsNow() - seconds * NANOSECONDS - nanoseconds;
  return [Math.floor(total / NANOSECONDS), total % NANOSECONDS];
}
hrtime.bigint = () => BigInt(nanosecondsNow());

/** @param {string} name @param {(text: string) => void} sink */
function output(name, sink) {
  /** @type {Set<Function>} */
  const waiting = new Set();

  /** Node may fold the ticks of a repeated callback into one, depending on writes of its own.
   * @param {Function} callback */
  function callBack(callback) {
    if (host.startData) host.unsupported(`${name}.write with a callback, in a worker,`);
    if (waiting.has(callback)) host.unsupported(`${name}.write with a callback that already waits`);
    waiting.add(callback);
    host.nextTick(() => {
      waiting.delete(callback);
      callback(null);
    });
  }

  /** @param {unknown} chunk @param {unknown} [encoding] @param {unknown} [callback] */
  function write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (encoding && !/^utf-?8$/i.test(`${encoding}`)) {
      host.unsupported(`${name}.write with an encoding other than UTF-8`);
    }
    if (typeof chunk === 'string') sink(chunk);
    else if (chunk instanceof Uint8Array) sink(host.decode(new Uint8Array(chunk).buffer));
    else throw require('./codes').badType('chunk', require('./codes').TEXT_OR_BYTES, chunk);
    if (typeof callback === 'function') callBack(callback);
    return true;
  }

  /** Only a pipeline can end it here, and no write fails.
   * @param {string} event */
  function on(event) {
    host.hearsOfOutput = true;
    if (!['close', 'error', 'finish'].includes(event) || host.pipesIntoOutput) {
      host.unsupported(`the event '${event}' of ${name}`);
    }
    return stream;
  }
  /** @type {object} */
  const stream = host.guard({ write, on, once: on }, name);
  return stream;
}

/** A number of bytes of about this size.
 * @param {number} megabytes */
const someBytes = megabytes => Math.round((1 + 8 * host.random()) * megabytes * 2 ** 20);

const process = Object.setPrototypeOf(
  {
    nextTick: Object.defineProperty(host.programTick, 'name', { value: 'nextTick' }),
    /** @param {unknown} [code] */
    exit(code) {
      if (code !== undefined) setExitCode(code);
      host.exit();
    },
    get exitCode() {
      return host.exitCode;
    },
    set exitCode(code) {
      setExitCode(code);
    },
    stdout: output('process.stdout', host.write),
    stderr: output('process.stderr', host.writeError),
    cwd: () => host.folder,
    uptime: () => nanosecondsNow() / NANOSECONDS,
    hrtime,
    /** @param {unknown[]} values */
    emitWarning: (...values) => require('./warnings').emitWarning(...values),
    get argv() {
      return require('./environment').argv;
    },
    get env() {
      return require('./environment').env;
    },
    get pid() {
      return host.either(4242, 31337);
    },
    get ppid() {
      return host.either(4200, 31300);
    },
    get version() {
      return `v${host.nodeMajor}.${host.either('0.0', '99.1')}`;
    },
    get platform() {
      return host.quirk() ? ['linux', 'darwin', 'win32'][host.quirk() % 3] : '…';
    },
    memoryUsage: () => ({
      rss: someBytes(40),
      heapTotal: someBytes(6),
      heapUsed: someBytes(4),
      external: someBytes(1),
      arrayBuffers: someBytes(0.01),
    }),
    /** @param {string} event */
    [adding](event) {
      if (UNSUPPORTED_EVENTS.includes(event)) host.unsupported(`the process event '${event}'`);
    },
  },
  EventEmitter.prototype,
);

Object.defineProperty(process, 'constructor', {
  get: () => host.unsupported('process.constructor'),
});
host.emitNow = emitNow;
module.exports = host.guard(process, 'process');
