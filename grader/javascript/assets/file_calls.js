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
  if (typeof path !== 'string') throw host.badArgument('the path is no string');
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
    throw host.badArgument('the data is no text');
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
    // Node gives the first folder that it made, in a form that depends on the version.
    return {
      request,
      result: recursive ? () => host.guard({}, 'the result of fs.mkdir') : undefined,
    };
  },
};

/** Makes the call, and hands its outcome to a callback in Node's style.
 * @param {string} name @param {Plan} plan @param {boolean} promised @param {Function} callback */
function start(name, { request, result }, promised, callback) {
  host.fileStart({ name, promised, ...request }, reply => {
    if (reply.code) callback(failure(reply, request));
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

module.exports = { PLANNERS, constants, start, now, pathOf, optionsOf, contents, failure };
