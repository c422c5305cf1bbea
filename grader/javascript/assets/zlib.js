// node:zlib
const host = require('../host');
const { knownOptions, needFunction } = require('./checks');
const { bufferOf, bytesOf } = require('./computing');

/** @typedef {import('../host').Computation} Computation */

const LOADING_MS = 15;

/** @type {Record<string, ['deflate' | 'inflate', number]>} Each with zlib's `windowBits`. */
const CALLS = {
  gzip: ['deflate', 31],
  deflate: ['deflate', 15],
  deflateRaw: ['deflate', -15],
  gunzip: ['inflate', 31],
  inflate: ['inflate', 15],
  inflateRaw: ['inflate', -15],
  unzip: ['inflate', 47],
};
/** @type {Record<number, string>} */
const CODES = { '-3': 'Z_DATA_ERROR', '-5': 'Z_BUF_ERROR' };

host.workUpTo(LOADING_MS);

/** @param {string} call @param {unknown} input @param {unknown} options @returns {Computation} */
function requestFor(call, input, options) {
  const [kind, windowBits] = CALLS[call];
  const { level = -1 } = knownOptions(options, `zlib.${call}`, 'level');
  if (!Number.isInteger(level) || level < -1 || level > 9) host.unsupported(`the level ${level}`);
  return { kind, call, windowBits, level, input: bytesOf(input, 'buffer') };
}

/** @param {import('../host').Computed} result */
function errorOf({ failure, status }) {
  const code = CODES[status] ?? host.unsupported('compressed data that needs a dictionary');
  return Object.assign(new Error(failure), { errno: status, code });
}

/** @type {Record<string, unknown>} */
const zlib = {
  constants: host.guard(
    { Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1 },
    'zlib.constants',
  ),
};

for (const call of Object.keys(CALLS)) {
  /** @param {unknown} input @param {any[]} rest */
  zlib[call] = (input, ...rest) => {
    const callback = rest.pop();
    needFunction(callback, 'callback');
    host.computeStart(requestFor(call, input, rest[0]), result =>
      result.failure ? callback(errorOf(result)) : callback(null, bufferOf(result)),
    );
  };
  /** @param {unknown} input @param {unknown} [options] */
  zlib[`${call}Sync`] = (input, options) => {
    const result = host.computeNow(requestFor(call, input, options));
    if (result.failure) throw errorOf(result);
    return bufferOf(result);
  };
  const maker = `create${call[0].toUpperCase()}${call.slice(1)}`;
  /** @param {unknown} [options] */
  zlib[maker] = options => {
    const request = { ...requestFor(call, '', options), call: maker };
    if (request.level === 0) host.unsupported('a zlib stream of level 0');
    return new (require('./zlib_streams').ZlibStream)(request, errorOf);
  };
}

module.exports = host.guard(zlib, 'zlib');
