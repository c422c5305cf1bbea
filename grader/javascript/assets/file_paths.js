// The file calls that take a path: each turns its arguments into a plan.
const host = require('../host');
const { knownOptions } = require('./checks');
const {
  pathOf,
  optionsOf,
  contents,
  bytesOf,
  accessOf,
  expectOwnersMode,
} = require('./file_calls');

/** @typedef {import('./file_calls').Plan} Plan */

/** @param {host.FileReply} reply */
const statsOf = reply => new (require('./file_stats').Stats)(reply);

/** @param {string} call @param {string} usualFlag
 * @returns {(path: unknown, data: unknown, options: unknown) => Plan} */
const writing = (call, usualFlag) => (path, data, options) => {
  const { flag, encoding, mode } = optionsOf(options, call, 'flag', 'mode', 'signal');
  const { creates, appends, exclusive } = accessOf(flag || usualFlag);
  if (!creates) host.unsupported(`the flag '${flag}' of fs.${call}`);
  expectOwnersMode(mode);
  const bytes = bytesOf(data, encoding);
  const name = appends ? 'appendFile' : 'writeFile';
  return { request: { name, path: pathOf(path), data: bytes, exclusive } };
};

/** @param {string} name @param {Plan['result']} [result]
 * @returns {(path: unknown, options?: unknown) => Plan} */
const onPath = (name, result) => (path, options) => {
  knownOptions(options, `fs.${name}`);
  return { request: { name, path: pathOf(path) }, result };
};

/** @param {string} name @returns {(path: unknown, target: unknown, mode: unknown) => Plan} */
const onTwoPaths = name => (path, target, mode) => {
  knownOptions(mode, `fs.${name}`);
  return { request: { name, path: pathOf(path), target: pathOf(target) } };
};

/** Releases of Node differ on whether this path is absolute.
 * @param {string} path @param {number} count of the folders that were made
 * @returns {string | undefined} */
function firstMade(path, count) {
  const { dirname, resolve } = require('./path');
  if (count > 1) return firstMade(dirname(path), count - 1);
  return count === 0 ? undefined : host.quirk() ? resolve(path) : path;
}

/** @param {host.FileReply} reply @param {boolean} withTypes */
function entriesOf({ bytes }, withTypes) {
  return (bytes ? host.decode(bytes).split('\0').slice(0, -1) : []).map(entry => {
    const name = entry.replace('/', '');
    return withTypes ? new (require('./file_stats').Dirent)(name, name !== entry) : name;
  });
}

/** @type {Record<string, (...values: any[]) => Plan>} */
const PLANNERS = {
  readFile(path, options) {
    const { encoding, flag = 'r' } = optionsOf(options, 'readFile', 'flag', 'signal');
    if (flag !== 'r') host.unsupported(`the flag '${flag}' of fs.readFile`);
    // Loaded before the calls race, it is no part of what tells one run from another.
    if (!encoding) require('./buffer');
    const request = { name: 'readFile', path: pathOf(path), asBytes: !/^utf-?8$/.test(encoding) };
    return { request, result: ({ bytes }) => contents(bytes, encoding) };
  },
  writeFile: writing('writeFile', 'w'),
  appendFile: writing('appendFile', 'a'),
  stat: onPath('stat', statsOf),
  lstat: onPath('lstat', statsOf),
  // The exercise's own files can always be read and written.
  access: (path, mode) => onPath('access')(path, [0, 2, 4, 6].includes(mode) ? undefined : mode),
  readdir(path, options) {
    const { encoding, withFileTypes } = optionsOf(options, 'readdir', 'withFileTypes');
    if (encoding && !/^utf-?8$/i.test(encoding)) host.unsupported('this encoding of fs.readdir');
    const request = { name: 'readdir', path: pathOf(path) };
    return { request, result: reply => entriesOf(reply, withFileTypes) };
  },
  unlink: onPath('unlink'),
  rmdir: onPath('rmdir'),
  rm(path, options) {
    const { recursive, force } = knownOptions(options, 'fs.rm', 'recursive', 'force');
    return { request: { name: 'rm', path: pathOf(path), recursive, forced: force } };
  },
  rename: onTwoPaths('rename'),
  copyFile: onTwoPaths('copyFile'),
  mkdir(path, options) {
    const { recursive } = knownOptions(options, 'fs.mkdir', 'recursive');
    const request = { name: 'mkdir', path: pathOf(path), recursive: Boolean(recursive) };
    return {
      request,
      result: recursive ? reply => firstMade(request.path, reply.size) : undefined,
    };
  },
};

const constants = host.guard({ F_OK: 0, W_OK: 2, R_OK: 4 }, 'fs.constants');

module.exports = { PLANNERS, constants, statsOf };
