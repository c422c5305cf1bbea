// TextEncoder and TextDecoder, for UTF-8.
const host = require('../host');
const { knownOptions } = require('./checks');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return new Uint8Array(host.encode(`${text}`));
  }
}

/** How many of the last bytes begin a character that is not complete.
 * @param {number[]} bytes */
function unfinished(bytes) {
  for (let count = 1; count <= Math.min(3, bytes.length); count++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - count] << 24));
    if (leadingOnes !== 1) return leadingOnes > count && leadingOnes <= 4 ? count : 0;
  }
  return 0;
}

class TextDecoder {
  /** @type {number[]} */
  #held = [];
  #isAtStart = true;

  /** @param {unknown} [options] */
  constructor(label = 'utf-8', options) {
    if (!/^utf-?8$/i.test(label)) host.unsupported(`TextDecoder for '${label}'`);
    knownOptions(options, 'TextDecoder');
  }

  get encoding() {
    return 'utf-8';
  }

  /** @param {any} [input] @param {unknown} [options] */
  decode(input = new Uint8Array(), options) {
    const { stream } = knownOptions(options, 'TextDecoder.decode', 'stream');
    if (!(input instanceof Uint8Array || input instanceof ArrayBuffer)) {
      host.unsupported('TextDecoder.decode of what is no Uint8Array or ArrayBuffer');
    }
    const bytes = [...this.#held, ...new Uint8Array(input)];
    this.#held = stream ? bytes.splice(bytes.length - unfinished(bytes)) : [];
    const text = host.decode(Uint8Array.from(bytes).buffer);
    const hasMark = this.#isAtStart && text.startsWith('\ufeff');
    this.#isAtStart = !stream || (this.#isAtStart && !text);
    return hasMark ? text.slice(1) : text;
  }
}
host.guard(TextEncoder.prototype, 'TextEncoder');
host.guard(TextDecoder.prototype, 'TextDecoder');

module.exports = { TextEncoder, TextDecoder };
