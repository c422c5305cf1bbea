// Text to bytes and back, in each of Node's encodings.
const host = require('../host');

/** @typedef {{toBytes(text: string): Uint8Array, toText(bytes: Uint8Array): string}} Encoding */

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** @param {ArrayLike<number>} codes @param {number} mask */
const characters = (codes, mask) =>
  Array.from(codes, code => String.fromCharCode(code & mask)).join('');

/** @param {string} text */
const codeUnits = text => Uint16Array.from(text.split(''), unit => unit.charCodeAt(0));

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  let text = '';
  for (let at = 0; at < bytes.length; at += 3) {
    const bits = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
    for (let digit = 0; digit < 4; digit++) {
      text += digit > bytes.length - at ? '=' : DIGITS[(bits >> (18 - 6 * digit)) & 63];
    }
  }
  return text;
}

/** Node takes either alphabet, and skips what is in neither.
 * @param {string} text */
function fromBase64(text) {
  if (/=[^=\s]|[^\0-\xff]/.test(text)) host.unsupported('decoding this text, which is no base64,');
  const digits = text
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^a-z\d+/]/gi, '');
  return new Uint8Array((digits.length * 3) >> 2).map((_, index) => {
    const at = Math.floor((index * 4) / 3);
    const bits = (DIGITS.indexOf(digits[at]) << 6) | DIGITS.indexOf(digits[at + 1]);
    return bits >> (4 - 2 * (index % 3));
  });
}

/** @param {string} text */
const lowBytes = text => new Uint8Array(codeUnits(text));

/** @type {Record<string, Encoding>} */
const ENCODINGS = {
  utf8: {
    toBytes: text => new Uint8Array(host.encode(text)),
    toText: bytes => host.decode(new Uint8Array(bytes).buffer),
  },
  utf16le: {
    toBytes: text => new Uint8Array(codeUnits(text).buffer),
    toText: bytes =>
      characters(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1), 0xffff),
  },
  latin1: { toBytes: lowBytes, toText: bytes => characters(bytes, 0xff) },
  ascii: { toBytes: lowBytes, toText: bytes => characters(bytes, 0x7f) },
  hex: {
    toBytes: text => Uint8Array.from(text.match(/[\da-f]{2}/giy) ?? [], pair => parseInt(pair, 16)),
    toText: bytes => Array.from(bytes, byte => byte.toString(16).padStart(2, '0')).join(''),
  },
  base64: { toBytes: fromBase64, toText: toBase64 },
  base64url: {
    toBytes: fromBase64,
    toText: bytes => toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  },
};

/** The usual spelling, or undefined if Node has no such encoding.
 * @param {unknown} encoding */
function encodingName(encoding) {
  const name = `${encoding}`
    .toLowerCase()
    .replace(/^utf-/, 'utf')
    .replace(/^ucs-?2$/, 'utf16le')
    .replace(/^binary$/, 'latin1');
  return Object.hasOwn(ENCODINGS, name) ? name : undefined;
}

/** @param {unknown} encoding */
function encodingOf(encoding = 'utf8') {
  const name = encodingName(encoding);
  if (name) return ENCODINGS[name];
  throw require('./codes').coded(
    TypeError,
    'ERR_UNKNOWN_ENCODING',
    `Unknown encoding: ${encoding}`,
  );
}

module.exports = { encodingName, encodingOf };
