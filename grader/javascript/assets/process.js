// node:process, and the global.
const host = require('../host');
const { EventEmitter, emitNow, adding } = require('./emitter');

const UNSUPPORTED_EVENTS = ['multipleResolves', 'warning', 'worker'];
const NANOSECONDS = 1e9;

/** @param {unknown} code */
function setExitCode(code) {
  const isUnset = code === undefined || code === null;
  if (!isUnset && !Number.isInteger(typeof code === 'string' && code ? Number(code) : code)) {
    host.unsupported('an exit code that is no integer');
  }
  host.exitCode = isUnset ? undefined : Number(code);
}

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  const [seconds, nanoseconds] = since;
  const total = host.uptime() * 1e6 - seconds * NANOSECONDS - nanoseconds;
  return [Math.floor(total / NANOSECONDS), total % NANOSECONDS];
}
hrtime.bigint = () => BigInt(host.uptime() * 1e6);

/** @param {string} name @param {(text: string) => void} sink */
function output(name, sink) {
  /** @type {Set<Function>} */
  const waiting = new Set();

  /** Node may fold the ticks of a repeated callback into one, depending on writes of its own.
   * @param {Function} callback */
  function callBack(callback) {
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
    else throw host.badArgument('the chunk is neither text nor bytes');
    if (typeof callback === 'function') callBack(callback);
    return true;
  }
  return host.guard({ write }, name);
}

/** There are no arguments, only the paths of Node and of the program. */
function commandLine() {
  const get = () => host.unsupported('reading the two paths that process.argv begins with');
  const path = { get, enumerable: true };
  return Object.defineProperties([], {
    0: path,
    1: path,
    [Symbol.for('nodejs.util.inspect.custom')]: { get },
  });
}

const process = Object.setPrototypeOf(
  {
    nextTick: host.nextTick,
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
    uptime: () => host.uptime() / 1000,
    hrtime,
    emitWarning() {}, // it would go to standard error
    argv: commandLine(),
    env: host.guard({}, 'process.env'),
    /** @param {string} event */
    [adding](event) {
      if (UNSUPPORTED_EVENTS.includes(event)) host.unsupported(`the process event '${event}'`);
    },
  },
  EventEmitter.prototype,
);

host.emitNow = emitNow;
module.exports = host.guard(process, 'process');
