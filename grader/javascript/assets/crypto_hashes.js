// Hash and Hmac, which are streams too.
const host = require('../host');
const { Buffer } = require('./buffer');
const { knownOptions } = require('./checks');
const { coded } = require('./codes');
const { bufferOf, bytesOf, knownDigest } = require('./computing');
const { Transform } = require('./stream_transform');

/** @typedef {import('../host').Computation} Computation */
/** @typedef {(error?: unknown, value?: unknown) => void} Callback */

class Digester extends /** @type {any} */ (Transform) {
  #request;
  /** @type {Uint8Array[]} */
  #parts;
  #isDigested = false;
  #isFlushed = false;

  /** @param {Computation} request @param {unknown} options @param {Uint8Array[]} [parts] */
  constructor(request, options, parts = []) {
    super({ ...knownOptions(options, 'a hash', 'encoding'), decodeStrings: false });
    this.#request = request;
    this.#parts = parts;
  }

  #expectOpen() {
    if (!this.#isDigested) return;
    if (this.#request.kind === 'hmac') host.unsupported('using an Hmac after its digest');
    throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  }

  #result() {
    const input = bytesOf(Buffer.concat(this.#parts), 'data');
    return bufferOf(host.computeNow({ ...this.#request, input }));
  }

  /** @param {unknown} data @param {unknown} [encoding] */
  update(data, encoding) {
    this.#expectOpen();
    if (this.#isFlushed) host.unsupported('updating a hash whose stream has ended');
    this.#parts.push(new Uint8Array(bytesOf(data, 'data', encoding)));
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    this.#expectOpen();
    this.#isDigested = true;
    const digest = this.#result();
    return encoding && encoding !== 'buffer' ? digest.toString(encoding) : digest;
  }

  /** @param {unknown} [options] */
  copy(options) {
    if (this.#request.kind === 'hmac' || this.#isFlushed) host.unsupported('copying this hash');
    this.#expectOpen();
    return new Hash(this.#request, options, [...this.#parts]);
  }

  /** @param {unknown} chunk @param {unknown} encoding @param {Callback} done */
  _transform(chunk, encoding, done) {
    if (this.#isDigested) host.unsupported('writing to a hash after its digest');
    this.update(chunk, encoding);
    done();
  }

  /** A hash keeps its result for digest(), and an Hmac does not.
   * @param {Callback} done */
  _flush(done) {
    if (this.#request.kind === 'hmac') this.#expectOpen();
    this.#isDigested ||= this.#request.kind === 'hmac';
    this.#isFlushed = true;
    done(null, this.#result());
  }
}

class Hash extends Digester {}
class Hmac extends Digester {}

/** @param {unknown} digest @param {unknown} [options] */
const createHash = (digest, options) =>
  new Hash({ kind: 'hash', digest: knownDigest(digest, 'algorithm') }, options);

/** @param {unknown} digest @param {unknown} key @param {unknown} [options] */
function createHmac(digest, key, options) {
  const salt = bytesOf(key, 'key');
  return new Hmac({ kind: 'hmac', digest: knownDigest(digest, 'hmac'), salt }, options);
}

module.exports = { createHash, createHmac };
