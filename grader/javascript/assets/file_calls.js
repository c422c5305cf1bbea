// What the callback, promise and synchronous forms of each file call share.
const host = require('../host');
const { knownOptions } = require('./checks');

/**
 * A call, ready to be made.
 * @typedef {object} Plan
 * @property {host.FileRequest} request
 * @property {(reply: host.FileReply) => unknown} [result]
 * @property {(reply: host.FileReply) => void} [over] runs first, however the call ended
 * @property {unknown} [extra] a callback's third argument
 */

/** @param {any} path @returns {string} */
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

/** A copy of what is to be written.
 * @param {any} data @param {any} [encoding] @returns {ArrayBuffer} */
function bytesOf(data, encoding) {
  if (typeof data === 'string') {
    return encoding ? bytesOf(require('./buffer').Buffer.from(data, encoding)) : host.encode(data);
  }
  if (ArrayBuffer.isView(data)) {
    return data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength);
  }
  throw require('./codes').badType('data', require('./codes').TEXT_OR_BYTES, data);
}

/** What a flag such as "wx" or "a+" asks for.
 * @param {unknown} flag */
function accessOf(flag) {
  const [, kind, exclusive, both] =
    /^(?!rx)([rwa])(x)?(\+)?$/.exec(`${flag}`) ?? host.unsupported(`the flag '${flag}'`);
  return {
    reads: kind === 'r' || Boolean(both),
    writes: kind !== 'r' || Boolean(both),
    creates: kind !== 'r',
    truncates: kind === 'w',
    appends: kind === 'a',
    exclusive: Boolean(exclusive),
  };
}

/** The exercise's files can always be read and written, so only such modes can be honoured.
 * @param {unknown} mode */
function expectOwnersMode(mode = 0o666) {
  if (typeof mode !== 'number' || (mode & 0o600) !== 0o600) host.unsupported('this mode of a file');
}

/** @param {host.FileReply} reply @param {host.FileRequest} request */
function failure({ message, errno, code, syscall }, { path, target }) {
  const paths = message.includes("'") ? { path, ...(target && { dest: target }) } : {};
  return Object.assign(new Error(message), { errno, code, syscall }, paths);
}

/** No script runs when Node makes this error, but fs.promises gives it frames afterwards. Node 26
 * does so for some calls only.
 * @param {host.FileReply} reply @param {host.FileRequest} request @param {boolean} promised */
function lateFailure(reply, request, promised) {
  const error = failure(reply, request);
  if (!promised) return require('./codes').withoutFrames(error);
  if (host.nodeMajor < 26 || reply.syscall !== 'open') return error;
  const get = () => host.unsupported('printing this error of fs.promises as a whole on Node 26');
  return Object.defineProperty(error, 'stack', { get });
}

/** Makes the call, and hands its outcome to a callback in Node's style.
 * @param {Plan} plan @param {boolean} promised @param {Function} callback */
function start({ request, result, over, extra }, promised, callback) {
  host.fileStart({ promised, ...request }, reply => {
    over?.(reply);
    if (reply.code) callback(lateFailure(reply, request, promised));
    else if (extra !== undefined) callback(null, result?.(reply), extra);
    else if (result) callback(null, result(reply));
    else callback(null);
  });
}

/** @param {(callback: (error: unknown, result?: unknown) => void) => void} call @returns {Promise<any>} */
const promiseOf = call =>
  new Promise((resolve, reject) =>
    call((/** @type {unknown} */ error, /** @type {unknown} */ result) =>
      error ? reject(error) : resolve(result),
    ),
  );

/** @param {Plan} plan */
function now({ request, result, over }) {
  const reply = host.fileNow(request);
  over?.(reply);
  if (reply.code) throw failure(reply, request);
  return result?.(reply);
}

module.exports = {
  pathOf,
  optionsOf,
  contents,
  bytesOf,
  accessOf,
  expectOwnersMode,
  start,
  promiseOf,
  now,
};
