// AES in the modes CBC, CTR, ECB and GCM. Each call works on all the input so far, and hands out
// what is new of the result.
const host = require('../host');
const { Buffer } = require('./buffer');
const { knownOptions } = require('./checks');
const { bufferOf, bytesOf } = require('./computing');
const { Transform } = require('./stream_transform');
const { StringDecoder } = require('./string_decoder');

/** @typedef {import('../host').Computation} Computation */
/** @typedef {(error?: unknown, value?: unknown) => void} Callback */

const BLOCK = 16;
const MOST_KIB = 256;

/** @param {ErrorConstructor} Type @param {string} code @param {string} message */
const failure = (Type, code, message) => Object.assign(new Type(message), { code });

/** OpenSSL's errors have more members, which differ between its releases. */
function badDecrypt() {
  const error = failure(Error, 'ERR_OSSL_BAD_DECRYPT', 'error:1C800064:Provider routines::bad decrypt');
  Object.assign(error, { library: 'Provider routines', reason: 'bad decrypt' });
  return Object.defineProperty(error, Symbol.for('nodejs.util.inspect.custom'), {
    get: () => host.unsupported('printing all of an error of OpenSSL'),
  });
}

class Cipher extends /** @type {any} */ (Transform) {
  #request;
  #input = Buffer.alloc(0);
  #handedOut = 0;
  #isFinal = false;
  /** All that has been handed out as text. */
  #text = '';
  /** @type {any} */
  #decoder;
  /** @type {unknown} */
  #tag;

  /** @param {Computation} request */
  constructor(request) {
    super({ decodeStrings: false });
    this.#request = request;
  }

  get #hasTag() {
    return Boolean(this.#request.cipher?.endsWith('gcm'));
  }

  /** @param {boolean} isAllowed @param {string} call */
  #expect(isAllowed, call) {
    if (!isAllowed) host.unsupported(`a cipher's ${call} at this point, or in this mode,`);
  }

  /** @param {boolean} isPiece @param {number} done */
  #advance(isPiece, done) {
    const input = bytesOf(this.#input, 'data');
    const result = host.computeNow({ ...this.#request, input, isPiece, done });
    if (result.failure) throw this.#failure();
    const fresh = bufferOf(result).subarray(this.#handedOut);
    this.#handedOut += fresh.length;
    return Buffer.from(fresh);
  }

  #failure() {
    if (this.#hasTag) return new Error('Unsupported state or unable to authenticate data');
    const isWhole = this.#input.length > 0 && this.#input.length % BLOCK === 0;
    return isWhole ? badDecrypt() : host.unsupported('deciphering a part of a block');
  }

  /** @param {any} bytes @param {unknown} encoding */
  #shown(bytes, encoding) {
    if (!encoding || encoding === 'buffer') return bytes;
    const fresh = new StringDecoder(encoding);
    this.#decoder ??= fresh;
    if (fresh.encoding !== this.#decoder.encoding) host.unsupported('two encodings for one cipher');
    const text = this.#isFinal ? this.#decoder.end(bytes) : this.#decoder.write(bytes);
    this.#text += text;
    if (this.#isFinal && /^(hex|base64)/.test(fresh.encoding)) host.asOneValue(this.#text);
    return text;
  }

  /** @param {unknown} data @param {unknown} [inputEncoding] @param {unknown} [encoding] */
  update(data, inputEncoding, encoding) {
    this.#expect(!this.#isFinal, 'update');
    if (inputEncoding === 'hex' && typeof data === 'string' && data.length % 2 > 0) {
      host.unsupported('an odd number of hex digits');
    }
    const done = this.#input.length;
    const more = new Uint8Array(bytesOf(data, 'data', inputEncoding ?? undefined));
    this.#input = Buffer.concat([this.#input, more]);
    if (this.#input.length > MOST_KIB * 1024) host.unsupported(`a cipher on over ${MOST_KIB} KiB`);
    return this.#shown(this.#advance(true, done), encoding);
  }

  /** @param {unknown} [encoding] */
  final(encoding) {
    const decrypts = this.#request.kind === 'decrypt';
    this.#expect(!this.#isFinal && (!decrypts || !this.#hasTag || !!this.#request.tag), 'final');
    this.#isFinal = true;
    const rest = this.#advance(false, this.#input.length);
    if (decrypts || !this.#hasTag) return this.#shown(rest, encoding);
    this.#tag = rest;
    return this.#shown(Buffer.alloc(0), encoding);
  }

  getAuthTag() {
    this.#expect(Boolean(this.#tag), 'getAuthTag');
    return Buffer.from(this.#tag);
  }

  /** @param {unknown} tag @param {unknown} [encoding] */
  setAuthTag(tag, encoding) {
    const bytes = bytesOf(tag, 'tag', encoding);
    const isDue = this.#request.kind === 'decrypt' && !this.#request.tag && !this.#isFinal;
    this.#expect(isDue && this.#hasTag && bytes.byteLength === BLOCK, 'setAuthTag');
    this.#request.tag = bytes;
    return this;
  }

  /** @param {unknown} data @param {unknown} [options] */
  setAAD(data, options) {
    const { encoding } = knownOptions(options, 'setAAD', 'encoding', 'plaintextLength');
    const isDue = this.#input.length === 0 && !this.#request.vouched && !this.#isFinal;
    this.#expect(isDue && this.#hasTag, 'setAAD');
    this.#request.vouched = bytesOf(data, 'aad', encoding);
    return this;
  }

  setAutoPadding() {
    host.unsupported("a cipher's setAutoPadding");
  }

  /** @param {unknown} chunk @param {unknown} encoding @param {Callback} done */
  _transform(chunk, encoding, done) {
    this.push(this.update(chunk, encoding));
    done();
  }

  /** @param {Callback} done */
  _flush(done) {
    try {
      this.push(this.final());
    } catch (error) {
      return done(host.screen(error));
    }
    return done();
  }
}

/** @param {'encrypt' | 'decrypt'} kind @param {unknown[]} values */
function createCipher(kind, [name, key, start, options]) {
  const cipher = `${name}`.toLowerCase().replace(/^aes(\d+)$/, 'aes-$1-cbc');
  const [, bits, mode] =
    /^aes-(128|192|256)-(cbc|ctr|ecb|gcm)$/.exec(cipher) ?? host.unsupported(`the cipher '${name}'`);
  const { authTagLength = BLOCK } = knownOptions(options, 'a cipher', 'authTagLength');
  if (authTagLength !== BLOCK) host.unsupported(`a tag of ${authTagLength} bytes`);
  const salt = bytesOf(key, 'key');
  const iv = bytesOf(start === null ? '' : start, 'iv');
  const size = iv.byteLength;
  if (mode === 'gcm' ? size === 0 || size > 128 : size !== (mode === 'ecb' ? 0 : BLOCK)) {
    throw failure(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
  }
  if (salt.byteLength * 8 !== Number(bits)) {
    throw failure(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  }
  return new Cipher({ kind, cipher, salt, iv });
}

module.exports = { createCipher };
