// node:crypto
const host = require('../host');
const { knownOptions, needFunction } = require('./checks');
const { badType, coded, outOfRange } = require('./codes');
const { bufferOf, bytesOf } = require('./computing');

/** @typedef {import('../host').Computation} Computation */

const LOADING_MS = 30;
const INT32_MAX = 2 ** 31 - 1;

host.workUpTo(LOADING_MS);

/** @param {unknown} value @param {string} name @param {number} least @returns {number} */
function whole(value, name, least) {
  if (typeof value !== 'number') throw badType(name, 'of type number', value);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < least || value > INT32_MAX) {
    throw outOfRange(name, `>= ${least} && <= ${INT32_MAX}`, value);
  }
  return value;
}

/** @param {unknown} digest @param {string} name */
function knownDigest(digest, name) {
  if (typeof digest !== 'string') throw badType(name, 'of type string', digest);
  return host.knowsDigest(digest) ? digest : host.unsupported(`the digest '${digest}'`);
}

/** @param {Computation} request @param {any} callback */
function start(request, callback) {
  needFunction(callback, 'callback');
  host.computeStart(request, result => callback(null, bufferOf(result)));
}

/** @param {Computation} request */
const now = request => bufferOf(host.computeNow(request));

/** Versions of Node disagree on a key of no bytes.
 * @param {unknown} password @param {unknown} salt @param {unknown} size */
const keyRequest = (password, salt, size) => ({
  input: bytesOf(password, 'password'),
  salt: bytesOf(salt, 'salt'),
  size: whole(size, 'keylen', 0) || host.unsupported('a key of no bytes'),
});

/** @param {unknown[]} values @returns {Computation} */
const pbkdf2Request = ([password, salt, rounds, size, digest]) => ({
  kind: 'pbkdf2',
  call: 'pbkdf2',
  digest: knownDigest(typeof digest === 'function' ? undefined : digest, 'digest'),
  ...keyRequest(password, salt, size),
  rounds: whole(rounds, 'iterations', 1),
});

/** @param {unknown[]} values @returns {Computation} */
function scryptRequest([password, salt, size, options]) {
  const names = ['N', 'cost', 'r', 'blockSize', 'p', 'parallelization', 'maxmem'];
  const given = knownOptions(options, 'scrypt', ...names);
  const rounds = whole(given.N || given.cost || 16384, 'N', 0);
  const blockSize = whole(given.r || given.blockSize || 8, 'r', 0);
  const lanes = whole(given.p || given.parallelization || 1, 'p', 0);
  const mostMemory = given.maxmem || 32 << 20;
  const isPowerOfTwo = rounds > 1 && (rounds & (rounds - 1)) === 0;
  const fits = 128 * blockSize * (rounds + 2 + lanes) <= Math.min(mostMemory, 256 << 20);
  if (!isPowerOfTwo || !fits || rounds >= 2 ** (16 * blockSize)) {
    host.unsupported('scrypt with parameters that are invalid, or need over 256 MiB,');
  }
  const key = keyRequest(password, salt, size);
  return { kind: 'scrypt', call: 'scrypt', ...key, rounds, blockSize, lanes, mostMemory };
}

/** @param {unknown} size @param {any} [callback] */
function randomBytes(size, callback) {
  /** @type {Computation} */
  const request = { kind: 'random', call: 'randomBytes', size: whole(size, 'size', 0) };
  if (callback === undefined) return now(request);
  if (size !== 0) return start(request, callback);
  needFunction(callback, 'callback');
  callback(null, now(request));
  return undefined;
}

/** @param {any} view @param {any[]} range @returns {Uint8Array} */
function bytesToFill(view, range) {
  if (range.length > 0 || !ArrayBuffer.isView(view) || view.byteLength === 0) {
    host.unsupported('crypto.randomFill of anything but a whole Buffer or typed array');
  }
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** @param {any} view @param {any[]} rest */
function randomFill(view, ...rest) {
  const callback = rest.pop();
  const bytes = bytesToFill(view, rest);
  needFunction(callback, 'callback');
  host.computeStart({ kind: 'random', call: 'randomFill', size: bytes.length }, result => {
    bytes.set(new Uint8Array(result.bytes));
    callback(null, view);
  });
}

/** @param {any} view @param {any[]} range */
function randomFillSync(view, ...range) {
  const bytes = bytesToFill(view, range);
  bytes.set(new Uint8Array(host.computeNow({ kind: 'random', size: bytes.length }).bytes));
  return view;
}

/** @param {any[]} values */
function randomInt(...values) {
  const [least, limit] = values.length === 1 ? [0, values[0]] : values;
  if (values.length > 2 || ![least, limit].every(Number.isSafeInteger) || least >= limit) {
    host.unsupported('crypto.randomInt with a callback, or with an empty range,');
  }
  return least + Math.floor(host.random() * (limit - least));
}

function randomUUID() {
  const bytes = now({ kind: 'random', size: 16 });
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** @param {Computation} request @param {string} name */
function digester(request, name) {
  const { Buffer } = require('./buffer');
  /** @type {Uint8Array[] | undefined} */
  let parts = [];
  const unfinished = () => {
    if (parts) return parts;
    if (name === 'Hmac') host.unsupported('using an Hmac after its digest');
    throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  };
  const methods = {
    /** @param {unknown} data @param {unknown} [encoding] */
    update(data, encoding) {
      unfinished().push(new Uint8Array(bytesOf(data, 'data', encoding)));
      return this;
    },
    /** @param {string} [encoding] */
    digest(encoding) {
      const digest = now({ ...request, input: bytesOf(Buffer.concat(unfinished()), 'data') });
      parts = undefined;
      return encoding && encoding !== 'buffer' ? digest.toString(encoding) : digest;
    },
  };
  return host.guard(methods, name);
}

/** @param {unknown} digest @param {unknown} [options] */
function createHash(digest, options) {
  knownOptions(options, 'crypto.createHash');
  return digester({ kind: 'hash', digest: knownDigest(digest, 'algorithm') }, 'Hash');
}

/** @param {unknown} digest @param {unknown} key @param {unknown} [options] */
function createHmac(digest, key, options) {
  knownOptions(options, 'crypto.createHmac');
  const salt = bytesOf(key, 'key');
  return digester({ kind: 'hmac', digest: knownDigest(digest, 'hmac'), salt }, 'Hmac');
}

/** @param {unknown[]} pair */
function timingSafeEqual(...pair) {
  if (!ArrayBuffer.isView(pair[0]) || !ArrayBuffer.isView(pair[1])) {
    host.unsupported('crypto.timingSafeEqual of anything but Buffers');
  }
  const [left, right] = pair.map(view => new Uint8Array(bytesOf(view, 'buffer')));
  if (left.length !== right.length) {
    const message = 'Input buffers must have the same byte length';
    throw Object.assign(new RangeError(message), { code: 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH' });
  }
  return left.every((byte, index) => byte === right[index]);
}

module.exports = host.guard(
  {
    /** @param {unknown[]} values */
    pbkdf2: (...values) => start(pbkdf2Request(values), values[5]),
    /** @param {unknown[]} values */
    pbkdf2Sync: (...values) => now(pbkdf2Request(values)),
    /** @param {unknown[]} values */
    scrypt: (...values) => start(scryptRequest(values.slice(0, -1)), values.at(-1)),
    /** @param {unknown[]} values */
    scryptSync: (...values) => now(scryptRequest(values)),
    /** @param {unknown} digest @param {unknown} data @param {string} [encoding] */
    hash: (digest, data, encoding = 'hex') => createHash(digest).update(data).digest(encoding),
    createHash,
    createHmac,
    randomBytes,
    randomFill,
    randomFillSync,
    randomInt,
    randomUUID,
    timingSafeEqual,
  },
  'crypto',
);
