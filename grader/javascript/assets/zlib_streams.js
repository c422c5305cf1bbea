// The streams of node:zlib. Each write is a trip to the pool, and so is the end.
//
// Where zlib cuts up a large result depends on its build, so only sizes are taken at which it is
// certain: deflate gives its header for the first write and all else at the end, and inflate gives
// at once whatever it can.
const host = require('../host');
const { Buffer } = require('./buffer');
const { bufferOf, bytesOf } = require('./computing');
const { refuseMembers } = require('./stream_classes');
const { Transform } = require('./stream_transform');

/** @typedef {import('../host').Computation} Computation */
/** @typedef {import('../host').Computed} Computed */

const UNEXPECTED_END = -5;
/** Node's chunks and zlib's blocks hold a little more than this. */
const SURELY_ONE_PIECE = 16000;
/** A block holds 16,383 symbols, each of which takes two bits or more. */
const SURELY_ONE_BLOCK = 3000;
const MOST_INPUT = 1 << 20;
/** @type {Record<number, number>} By `windowBits`. */
const HEADER_SIZES = { 31: 10, 15: 2 };

class ZlibStream extends /** @type {any} */ (Transform) {
  #request;
  #errorOf;
  #input = Buffer.alloc(0);
  #handedOut = 0;
  bytesWritten = 0;

  /** @param {Computation} request @param {(result: Computed) => Error} errorOf */
  constructor(request, errorOf) {
    super();
    this.#request = request;
    this.#errorOf = errorOf;
  }

  /** @param {Computed} result */
  #expectCertain({ bytes, hasSurplus }) {
    const size = this.#input.length;
    const isSmall =
      this.#request.kind === 'inflate'
        ? bytes.byteLength <= SURELY_ONE_PIECE
        : size <= SURELY_ONE_PIECE || (size <= MOST_INPUT && bytes.byteLength <= SURELY_ONE_BLOCK);
    if (hasSurplus) host.unsupported('writing past the end of compressed data');
    if (isSmall) return;
    host.refuse(
      'a zlib stream works on over 16,000 bytes, and how it cuts them up depends on the build of ' +
        'Node. Use less data, or zlib.gzip and zlib.gunzip',
    );
  }

  /** @param {Uint8Array} chunk @param {boolean} isLast @param {() => void} callback */
  #work(chunk, isLast, callback) {
    const done = this.#input.length;
    this.#input = Buffer.concat([this.#input, chunk]);
    const input = bytesOf(this.#input, 'data');
    host.computeStart({ ...this.#request, input, isPiece: true, done }, result => {
      this.#expectCertain(result);
      if (result.failure && (isLast || result.status !== UNEXPECTED_END)) {
        this.destroy(this.#errorOf(result));
        return;
      }
      if (!this.destroyed) this.#handOut(result, isLast);
      callback();
    });
  }

  /** @param {Computed} result @param {boolean} isLast */
  #handOut(result, isLast) {
    const { kind, windowBits = 0 } = this.#request;
    const all = bufferOf(result);
    const end = isLast || kind === 'inflate' ? all.length : (HEADER_SIZES[windowBits] ?? 0);
    const fresh = all.subarray(this.#handedOut, end);
    this.#handedOut += fresh.length;
    this.bytesWritten = this.#input.length;
    if (fresh.length > 0) this.push(fresh);
  }

  /** @param {Uint8Array} chunk @param {unknown} _encoding @param {() => void} done */
  _transform(chunk, _encoding, done) {
    this.#work(chunk, this.writableEnded && this.writableLength === chunk.length, done);
  }

  /** @param {() => void} done */
  _flush(done) {
    this.#work(Buffer.alloc(0), true, done);
  }

  /** So `finish` does not wait for the last trip.
   * @param {() => void} done */
  _final(done) {
    done();
  }
}
refuseMembers(ZlibStream.prototype, 'a zlib stream', 'bytesRead close flush params reset');

module.exports = { ZlibStream };
