// node:crypto
const host = require('../host');
const { knownOptions, needFunction } = require('./checks');
const { badType, outOfRange } = require('./codes');
const { bufferOf, bytesOf, knownDigest } = require('./computing');

/** @typedef {import('../host').Computation} Computation */

const LOADING_MS = 30;
const EARLY_BYTES = 4096;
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

/** @param {any} view @param {any[]} range an offset and a size, in items @returns {Uint8Array} */
function bytesToFill(view, [offset = 0, size]) {
  const all = ArrayBuffer.isView(view)
    ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength)
    : new Uint8Array(view instanceof ArrayBuffer ? view : new ArrayBuffer(0));
  const unit = view?.BYTES_PER_ELEMENT ?? 1;
  const [start, end] = [offset * unit, size === undefined ? all.length : (offset + size) * unit];
  const isWhole = Number.isInteger(offset) && Number.isInteger(size ?? 0);
  if (!isWhole || start < 0 || start >= end || end > all.length) {
    host.unsupported('crypto.randomFill of anything but one byte or more within a buffer');
  }
  return all.subarray(start, end);
}

/** The pool's thread may write at any time before the callback.
 * @param {any} view @param {any[]} rest */
function randomFill(view, ...rest) {
  const callback = rest.pop();
  const bytes = bytesToFill(view, rest);
  needFunction(callback, 'callback');
  for (let i = 0; i < Math.min(bytes.length, EARLY_BYTES); i++) bytes[i] = host.random() * 256;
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

/** RFC 5869.
 * @param {unknown[]} values @returns {ArrayBuffer} */
function hkdfSync(...[name, key, salt, info, length]) {
  const { Buffer } = require('./buffer');
  const digest = knownDigest(name, 'digest');
  /** @param {unknown} secret @param {unknown} data */
  const sign = (secret, data) =>
    now({ kind: 'hmac', digest, salt: bytesOf(secret, 'salt'), input: bytesOf(data, 'key') });
  const seed = sign(salt, key);
  const context = new Uint8Array(bytesOf(info, 'context'));
  const size = whole(length, 'length', 0);
  if (size === 0 || size > 255 * seed.length || context.length > 1024) {
    host.unsupported('crypto.hkdf with lengths that are out of range');
  }
  const blocks = [Buffer.alloc(0)];
  for (let n = 1; (n - 1) * seed.length < size; n++) {
    blocks.push(sign(seed, Buffer.concat([blocks[n - 1], context, Uint8Array.of(n)])));
  }
  return bytesOf(Buffer.concat(blocks).subarray(0, size), 'key');
}

/** @param {any[]} values */
function hkdf(...values) {
  const key = hkdfSync(...values);
  needFunction(values[5], 'callback');
  host.computeStart({ kind: 'hash', call: 'hkdf', digest: 'sha1' }, () => values[5](null, key));
}

/** @param {unknown} name @param {unknown} data @param {string} [encoding] */
function hash(name, data, encoding = 'hex') {
  const digest = knownDigest(name, 'algorithm');
  const result = now({ kind: 'hash', digest, input: bytesOf(data, 'data') });
  return encoding === 'buffer' ? result : result.toString(encoding);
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
    /** @param {unknown} digest @param {unknown} [options] */
    createHash: (digest, options) => require('./crypto_hashes').createHash(digest, options),
    /** @param {unknown} digest @param {unknown} key @param {unknown} [options] */
    createHmac: (digest, key, options) => require('./crypto_hashes').createHmac(digest, key, options),
    /** @param {unknown[]} values */
    createCipheriv: (...values) => require('./crypto_ciphers').createCipher('encrypt', values),
    /** @param {unknown[]} values */
    createDecipheriv: (...values) => require('./crypto_ciphers').createCipher('decrypt', values),
    hash,
    hkdf,
    hkdfSync,
    randomBytes,
    randomFill,
    randomFillSync,
    randomInt,
    randomUUID,
    timingSafeEqual,
  },
  'crypto',
);
