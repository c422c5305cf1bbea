// What the callback, promise and synchronous forms of each file call share.
const host = require('../host');
const { knownOptions } = require('./checks');

/**
 * A call, ready to be made.
 * @typedef {object} Plan
 * @property {Omit<host.FileRequest, 'name'>} request
 * @property {(reply: host.FileReply) => unknown} [result]
 */

/** @param {any} path */
function pathOf(path) {
  if (typeof path === 'number') host.unsupported('a file descriptor in place of a path');
  if (path instanceof Uint8Array) return host.decode(new Uint8Array(path).buffer);
  if (typeof path === 'object' && path instanceof require('./url').URL) {
    return require('./url').fileURLToPath(path);
  }
  if (typeof path !== 'string') {
    const expected = 'of type string or an instance of Buffer or URL';
    throw require('./codes').badType('path', expected, path);
  }
  if (path.includes('\0')) host.unsupported('a NUL in a path');
  return path;
}

/** Options may be the encoding alone.
 * @param {unknown} options @param {string} call @param {string[]} known */
function optionsOf(options, call, ...known) {
  if (typeof options === 'string') return { encoding: options };
  return knownOptions(options, `fs.${call}`, 'encoding', ...known);
}

/** @param {ArrayBuffer} bytes @param {unknown} encoding @returns {any} */
function contents(bytes, encoding) {
  if (encoding === 'utf8' || encoding === 'utf-8') return host.decode(bytes);
  const buffer = new (require('./buffer').Buffer)(bytes);
  return encoding ? buffer.toString(encoding) : buffer;
}

/** @param {host.FileReply} reply @param {Plan['request']} request */
function failure({ message, errno, code, syscall }, { path, target }) {
  const paths = message.includes("'") ? { path, ...(target && { dest: target }) } : {};
  return Object.assign(new Error(message), { errno, code, syscall }, paths);
}

/** No script runs when Node makes this error, but fs.promises gives it frames afterwards. Node 26
 * does so for some calls only.
 * @param {host.FileReply} reply @param {Plan['request']} request @param {boolean} promised */
function lateFailure(reply, request, promised) {
  const error = failure(reply, request);
  if (!promised) return require('./codes').withoutFrames(error);
  if (host.nodeMajor < 26 || reply.syscall !== 'open') return error;
  const get = () => host.unsupported('printing this error of fs.promises as a whole on Node 26');
  return Object.defineProperty(error, 'stack', { get });
}

class Stats {
  #reply;

  /** @param {host.FileReply} reply */
  constructor(reply) {
    this.#reply = reply;
  }

  get size() {
    return this.#reply.isFolder ? host.unsupported("a folder's size") : this.#reply.size;
  }

  isFile() {
    return !this.#reply.isFolder;
  }

  isDirectory() {
    return this.#reply.isFolder;
  }
}
host.guard(Stats.prototype, 'Stats');

/** @param {string} call @param {string} flag
 * @returns {(path: unknown, data: any, options: unknown) => Plan} */
const writing = (call, flag) => (path, data, options) => {
  const settings = optionsOf(options, call, 'flag');
  if ((settings.flag ?? flag) !== flag)
    host.unsupported(`the flag '${settings.flag}' of fs.${call}`);
  if (typeof data === 'string' && !settings.encoding) {
    return { request: { path: pathOf(path), data: host.encode(data) } };
  }
  if (Object(data) !== data && typeof data !== 'string')
    throw require('./codes').badType('data', require('./codes').TEXT_OR_BYTES, data);
  const { buffer } = require('./buffer').Buffer.from(data, settings.encoding ?? undefined);
  return { request: { path: pathOf(path), data: buffer } };
};

/** @param {string} call @param {Plan['result']} [result]
 * @returns {(path: unknown, options: unknown) => Plan} */
const onPath = (call, result) => (path, options) => {
  knownOptions(options, `fs.${call}`);
  return { request: { path: pathOf(path) }, result };
};

/** @param {string} call @returns {(path: unknown, target: unknown, mode: unknown) => Plan} */
const onTwoPaths = call => (path, target, mode) => {
  knownOptions(mode, `fs.${call}`);
  return { request: { path: pathOf(path), target: pathOf(target) } };
};

/** Releases of Node differ on whether this path is absolute.
 * @param {string} path @param {number} count of the folders that were made
 * @returns {string | undefined} */
function firstMade(path, count) {
  const { dirname, resolve } = require('./path');
  if (count > 1) return firstMade(dirname(path), count - 1);
  return count === 0 ? undefined : host.quirk() ? resolve(path) : path;
}

/** @type {Record<string, (...values: any[]) => Plan>} */
const PLANNERS = {
  readFile(path, options) {
    const { encoding, flag = 'r' } = optionsOf(options, 'readFile', 'flag');
    if (flag !== 'r') host.unsupported(`the flag '${flag}' of fs.readFile`);
    // Loaded before the calls race, it is no part of what tells one run from another.
    if (!encoding) require('./buffer');
    return { request: { path: pathOf(path) }, result: ({ bytes }) => contents(bytes, encoding) };
  },
  writeFile: writing('writeFile', 'w'),
  appendFile: writing('appendFile', 'a'),
  stat: onPath('stat', reply => new Stats(reply)),
  // The exercise's own files can always be read and written.
  access: (path, mode) => onPath('access')(path, [0, 2, 4, 6].includes(mode) ? undefined : mode),
  readdir: onPath('readdir', ({ bytes }) =>
    bytes ? host.decode(bytes).split('\0').slice(0, -1) : [],
  ),
  unlink: onPath('unlink'),
  rmdir: onPath('rmdir'),
  rename: onTwoPaths('rename'),
  copyFile: onTwoPaths('copyFile'),
  mkdir(path, options) {
    const { recursive } = knownOptions(options, 'fs.mkdir', 'recursive');
    const request = { path: pathOf(path), recursive: Boolean(recursive) };
    return {
      request,
      result: recursive ? reply => firstMade(request.path, reply.size) : undefined,
    };
  },
};

/** Makes the call, and hands its outcome to a callback in Node's style.
 * @param {string} name @param {Plan} plan @param {boolean} promised @param {Function} callback */
function start(name, { request, result }, promised, callback) {
  host.fileStart({ name, promised, ...request }, reply => {
    if (reply.code) callback(lateFailure(reply, request, promised));
    else if (result) callback(null, result(reply));
    else callback(null);
  });
}

/** @param {string} name @param {Plan} plan */
function now(name, { request, result }) {
  const reply = host.fileNow({ name, ...request });
  if (reply.code) throw failure(reply, request);
  return result?.(reply);
}

const constants = host.guard({ F_OK: 0, W_OK: 2, R_OK: 4 }, 'fs.constants');

module.exports = {
  PLANNERS,
  constants,
  start,
  now,
  pathOf,
  optionsOf,
  contents,
  failure,
  lateFailure,
};
