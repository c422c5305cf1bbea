// node:string_decoder: text from bytes that arrive in pieces.
const host = require('../host');
const { asBuffer } = require('./stream_chunks');

/** How many of the bytes are whole UTF-8 characters.
 * @param {Uint8Array} bytes */
function wholeCharacters(bytes) {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - back] << 24));
    if (leadingOnes !== 1) return leadingOnes > back ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

/** @param {Uint8Array} bytes */
const all = bytes => bytes.length;
/** @param {Uint8Array} bytes */
const wholeTriples = bytes => bytes.length - (bytes.length % 3);

/** For each encoding, how many of some bytes can be decoded without those that follow.
 * @type {Record<string, (bytes: Uint8Array) => number>} */
const DECODABLE = {
  utf8: wholeCharacters,
  base64: wholeTriples,
  base64url: wholeTriples,
  ascii: all,
  hex: all,
  latin1: all,
};

class StringDecoder {
  /** @type {any} The start of a character that the next piece ends. */
  #unfinished;

  /** @param {unknown} [encoding] */
  constructor(encoding) {
    const name = `${encoding || 'utf8'}`.toLowerCase();
    this.encoding = name.replace('utf-8', 'utf8').replace('binary', 'latin1');
    if (!Object.hasOwn(DECODABLE, this.encoding)) host.unsupported(`decoding '${name}' in pieces`);
  }

  /** @param {unknown} piece @returns {string} */
  write(piece) {
    if (typeof piece === 'string') return piece;
    if (!ArrayBuffer.isView(piece)) throw host.badArgument('the piece is neither text nor bytes');
    const fresh = asBuffer(piece);
    const { Buffer } = require('./buffer');
    const bytes = this.#unfinished ? Buffer.concat([this.#unfinished, fresh]) : fresh;
    const length = DECODABLE[this.encoding](bytes);
    this.#unfinished = length < bytes.length ? Buffer.from(bytes.subarray(length)) : undefined;
    return bytes.toString(this.encoding, 0, length);
  }

  /** @param {unknown} [piece] @returns {string} */
  end(piece = '') {
    const text = this.write(piece) + (this.#unfinished?.toString(this.encoding) ?? '');
    this.#unfinished = undefined;
    return text;
  }
}

module.exports = host.guard({ StringDecoder }, 'string_decoder');
