// node:buffer, and the global Buffer.
const host = require('../host');
const { encodingName, encodingOf } = require('./encodings');

const MOST_SHOWN = 50;
const BYTES = 'an instance of Buffer or Uint8Array';

/** @param {string} name @param {string} expected @param {unknown} value */
const badType = (name, expected, value) => require('./codes').badType(name, expected, value);

/** @param {string} name @param {unknown} value */
function needBytes(name, value) {
  if (!(value instanceof Uint8Array)) throw badType(name, BYTES, value);
}

/** Node has an error of its own for each position that is out of range.
 * @param {string} method @param {number} most @param {unknown[]} positions */
function needPositions(method, most, ...positions) {
  if (!positions.every(at => Number.isInteger(at) && Number(at) >= 0 && Number(at) <= most)) {
    host.unsupported(`Buffer.${method} with a position that is out of range`);
  }
}

/** @param {any} value text, bytes or one byte @param {unknown} encoding @returns {Uint8Array} */
function bytesOf(value, encoding) {
  if (typeof value === 'string') return encodingOf(encoding).toBytes(value);
  if (typeof value === 'number') return Uint8Array.of(value);
  return value instanceof Uint8Array ? value : host.unsupported('this value in place of bytes');
}

/** @param {any} bytes @param {number} step @param {any[]} values those of indexOf */
function search(bytes, step, [value, from, encoding]) {
  if (typeof from === 'string') [from, encoding] = [undefined, from];
  if (encodingName(encoding) === 'utf16le') host.unsupported('searching a Buffer for UTF-16');
  const { toText } = encodingOf('latin1');
  const [text, sought] = [toText(bytes), toText(bytesOf(value, encoding))];
  const start = from < 0 ? from + text.length : from;
  if (step > 0) return text.indexOf(sought, start);
  return start < 0 && sought ? -1 : text.lastIndexOf(sought, start);
}

/** Uint8Array, behind guards. One right behind Buffer would take the place of super().
 * @type {any} */
const Bytes = function (/** @type {unknown[]} */ ...values) {
  return Reflect.construct(Uint8Array, values, new.target);
};
host.guard(Object.setPrototypeOf(Bytes, Uint8Array), 'Buffer');
host.guard(Object.setPrototypeOf(Bytes.prototype, Uint8Array.prototype), 'Buffer');

class Buffer extends Bytes {
  /** @param {any} source @param {any} [encoding] or an offset @param {number} [length] */
  static from(source, encoding, length) {
    if (typeof source === 'string') {
      const name = typeof encoding === 'string' && encoding ? encoding : undefined;
      return new Buffer(encodingOf(name).toBytes(source).buffer);
    }
    if (source instanceof ArrayBuffer || source instanceof SharedArrayBuffer) {
      return new Buffer(source, encoding, length);
    }
    if (Array.isArray(source) || ArrayBuffer.isView(source)) return new Buffer(source);
    if (source?.type === 'Buffer' && Array.isArray(source.data)) return new Buffer(source.data);
    if (Object(source) === source && (source.constructor !== Object || 'length' in source)) {
      host.unsupported('Buffer.from of this object');
    }
    const expected = 'an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
    throw badType('first argument', `of type string or ${expected}`, source);
  }

  /** @param {number} size @param {unknown} [filling] @param {unknown} [encoding] */
  static alloc(size, filling, encoding) {
    if (typeof size !== 'number') throw badType('size', 'of type number', size);
    if (!(size >= 0)) {
      const most = host.nodeMajor < 22 ? 2 ** 32 : Number.MAX_SAFE_INTEGER;
      throw require('./codes').outOfRange('size', `>= 0 && <= ${most}`, size);
    }
    const buffer = new Buffer(size);
    return filling ? buffer.fill(filling, 0, buffer.length, encoding) : buffer;
  }

  /** Its bytes are whatever the memory held, so a program must overwrite those that it shows.
   * @param {number} size */
  static allocUnsafe(size) {
    return Buffer.alloc(size, host.quirk());
  }

  /** @param {any[]} list @param {number} [size] */
  static concat(list, size) {
    if (!Array.isArray(list)) throw badType('list', 'an instance of Array', list);
    list.forEach((part, index) => needBytes(`list[${index}]`, part));
    const whole = new Buffer(
      list.length && (size ?? list.reduce((sum, part) => sum + part.length, 0)),
    );
    let filled = 0;
    for (const part of list) {
      const piece = part.subarray(0, whole.length - filled);
      whole.set(piece, filled);
      filled += piece.length;
    }
    return whole;
  }

  /** @param {unknown} value */
  static isBuffer(value) {
    return value instanceof Buffer;
  }

  /** @param {unknown} encoding */
  static isEncoding(encoding) {
    return typeof encoding === 'string' && encodingName(encoding) !== undefined;
  }

  /** @param {any} source @param {unknown} [encoding] */
  static byteLength(source, encoding) {
    if (typeof source === 'string') {
      return encodingOf(encodingName(encoding)).toBytes(source).length;
    }
    if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) return source.byteLength;
    throw badType('string', 'of type string or an instance of Buffer or ArrayBuffer', source);
  }

  /** @param {any} first @param {any} second */
  static compare(first, second) {
    needBytes('buf1', first);
    needBytes('buf2', second);
    let at = 0;
    while (at < first.length && first[at] === second[at]) at++;
    return Math.sign((first[at] ?? -1) - (second[at] ?? -1));
  }

  /** @param {any} source a size, bytes or text @param {any[]} rest a range, or an encoding */
  constructor(source, ...rest) {
    super(typeof source === 'string' ? bytesOf(source, rest[0]) : source, ...rest);
  }

  /** @param {unknown} [encoding] @param {number} [start] @param {number} [end] */
  toString(encoding, start = 0, end = this.length) {
    const text = encodingOf(encoding).toText(this.subarray(Math.max(start, 0), Math.max(end, 0)));
    return /^(hex|base64)/.test(encodingName(encoding) ?? '') ? host.asOneValue(text) : text;
  }

  /** Only whole characters are written.
   * @param {string} text @param {any[]} values an offset, a length and an encoding, or some */
  write(text, ...values) {
    if (typeof text !== 'string') host.unsupported('Buffer.write of what is no string');
    const encoding = typeof values.at(-1) === 'string' ? values.pop() : 'utf8';
    const [offset = 0, length = this.length] = values;
    needPositions('write', this.length, offset, length);
    const bytes = bytesOf(text, encoding);
    let size = Math.min(bytes.length, length, this.length - offset);
    if (encodingName(encoding) === 'utf16le') size -= size % 2;
    while (encodingName(encoding) === 'utf8' && bytes[size] >> 6 === 0b10) size--;
    this.set(bytes.subarray(0, size), offset);
    return size;
  }

  /** @param {unknown} value @param {any[]} values a start, an end and an encoding, or some */
  fill(value, ...values) {
    const encoding = typeof values.at(-1) === 'string' ? values.pop() : undefined;
    const [start = 0, end = this.length] = values;
    needPositions('fill', this.length, start, end);
    const pattern = bytesOf(value || 0, encoding);
    if (pattern.length === 0) host.unsupported('Buffer.fill with no bytes');
    if (pattern.length === 1) return super.fill(pattern[0], start, end);
    for (let at = start; at < end; at++) this[at] = pattern[(at - start) % pattern.length];
    return this;
  }

  /** @param {Uint8Array} target */
  copy(target, targetStart = 0, start = 0, end = this.length) {
    needBytes('target', target);
    needPositions('copy', Infinity, targetStart, end);
    needPositions('copy', this.length, start);
    const piece = this.subarray(start, end).subarray(0, Math.max(target.length - targetStart, 0));
    if (piece.length > 0) target.set(piece, targetStart);
    return piece.length;
  }

  /** @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @param {unknown} other */
  equals(other) {
    needBytes('otherBuffer', other);
    return Buffer.compare(this, other) === 0;
  }

  /** @param {unknown} target @param {unknown[]} ranges */
  compare(target, ...ranges) {
    needBytes('target', target);
    return ranges.length
      ? host.unsupported('Buffer.compare of ranges')
      : Buffer.compare(this, target);
  }

  /** @param {unknown[]} values */
  indexOf(...values) {
    return search(this, 1, values);
  }

  /** @param {unknown[]} values */
  lastIndexOf(...values) {
    return search(this, -1, values);
  }

  /** @param {unknown[]} values */
  includes(...values) {
    return search(this, 1, values) >= 0;
  }

  toJSON() {
    return { type: 'Buffer', data: Array.from(this.values()) };
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const more = this.length - MOST_SHOWN;
    const rest = more > 0 ? ` ... ${more} more byte${more === 1 ? '' : 's'}` : '';
    return `<Buffer ${this.toString('hex', 0, MOST_SHOWN).replace(/..(?=.)/g, '$& ')}${rest}>`;
  }
}
Object.defineProperty(Buffer.prototype, 'toLocaleString', { value: Buffer.prototype.toString });

const WIDE = 'Int16 UInt16 Uint16 Int32 UInt32 Uint32 BigInt64 BigUInt64 BigUint64 Float Double';
for (const type of `Int8 UInt8 Uint8 ${WIDE.replace(/\w+/g, '$&BE $&LE')}`.split(' ')) {
  for (const name of [`read${type}`, `write${type}`]) {
    Object.defineProperty(Buffer.prototype, name, { get: () => require('./buffer_numbers')(name) });
  }
}

// In Node, small Buffers share their memory.
for (const name of ['buffer', 'byteOffset']) {
  host.keepFromPrograms(Buffer.prototype, name, `Buffer.${name}`);
}

/** @param {string} message */
const badCharacter = message =>
  host.hideMessage(new (require('./codes').DOMException)('', 'InvalidCharacterError'), message);

/** @param {unknown} text */
function btoa(text) {
  if (/[^\0-\xff]/.test(`${text}`)) throw badCharacter('btoa takes Latin-1 only');
  return Buffer.from(`${text}`, 'latin1').toString('base64');
}

/** @param {unknown} text */
function atob(text) {
  const digits = `${text}`.replace(/[\t\n\f\r ]/g, '');
  if (!/^([a-z\d+/]{4})*([a-z\d+/]{2}(==)?|[a-z\d+/]{3}=?)?$/i.test(digits)) {
    throw badCharacter('atob takes base64 only');
  }
  return Buffer.from(digits, 'base64').toString('latin1');
}

module.exports = host.guard({ Buffer, atob, btoa }, 'buffer');
