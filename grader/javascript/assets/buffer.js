// node:buffer, and the global Buffer.
const host = require('../host');

/** @param {unknown} encoding @returns {'utf8' | 'hex' | 'latin1' | 'ascii'} */
function knownEncoding(encoding = 'utf8') {
  const name = `${encoding}`.toLowerCase().replace('utf-8', 'utf8').replace('binary', 'latin1');
  if (name === 'utf8' || name === 'hex' || name === 'latin1' || name === 'ascii') return name;
  return host.unsupported(`the encoding '${encoding}'`);
}

/** @param {number} byte */
const hex = byte => byte.toString(16).padStart(2, '0');

/** Uint8Array, behind guards. One right behind Buffer would take the place of super().
 * @type {any} */
const Bytes = function (/** @type {unknown[]} */ ...values) {
  return Reflect.construct(Uint8Array, values, new.target);
};
host.guard(Object.setPrototypeOf(Bytes, Uint8Array), 'Buffer');
host.guard(Object.setPrototypeOf(Bytes.prototype, Uint8Array.prototype), 'Buffer');

class Buffer extends Bytes {
  /** @param {any} source @param {unknown} [encoding] */
  static from(source, encoding) {
    if (typeof source === 'string' && knownEncoding(encoding) === 'utf8') {
      return new Buffer(host.encode(source));
    }
    const isList = Array.isArray(source) || source instanceof Uint8Array;
    return isList ? new Buffer(source) : host.unsupported('Buffer.from with these arguments');
  }

  /** @param {number} size @param {unknown} [byte] */
  static alloc(size, byte = 0) {
    const isCharacter = typeof byte === 'string' && /^[ -~]$/.test(byte);
    if (!isCharacter && typeof byte !== 'number')
      host.unsupported('Buffer.alloc with this filling');
    return Bytes.prototype.fill.call(
      new Buffer(size),
      isCharacter ? `${byte}`.charCodeAt(0) : byte,
    );
  }

  /** @param {Buffer[]} parts @param {number} [size] */
  static concat(parts, size = parts.reduce((total, part) => total + part.length, 0)) {
    const whole = new Buffer(size);
    let filled = 0;
    for (const part of parts) {
      if (!(part instanceof Uint8Array)) throw host.badArgument('a part is no Buffer');
      const piece = part.subarray(0, size - filled);
      whole.set(piece, filled);
      filled += piece.length;
    }
    return whole;
  }

  /** @param {unknown} value */
  static isBuffer(value) {
    return value instanceof Buffer;
  }

  /** @param {unknown} source @param {unknown} [encoding] */
  static byteLength(source, encoding) {
    return Buffer.from(source, encoding).length;
  }

  /** @param {any} source a size, or bytes @param {number[]} range */
  constructor(source, ...range) {
    if (typeof source === 'string') host.unsupported('new Buffer()');
    super(source, ...range);
  }

  /** @param {unknown} [encoding] @param {number} [start] @param {number} [end] */
  toString(encoding, start = 0, end = this.length) {
    const bytes = new Uint8Array(this.subarray(Math.max(start, 0), Math.max(end, 0)));
    const name = knownEncoding(encoding);
    if (name === 'utf8') return host.decode(bytes.buffer);
    const mask = name === 'ascii' ? 0x7f : 0xff;
    return Array.from(bytes, name === 'hex' ? hex : byte => String.fromCharCode(byte & mask)).join(
      '',
    );
  }

  /** @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return this.length === other.length && other.every((byte, index) => byte === this[index]);
  }

  toJSON() {
    return { type: 'Buffer', data: Array.from(this.values()) };
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const more = this.length - 50;
    const rest = more > 0 ? ` ... ${more} more byte${more === 1 ? '' : 's'}` : '';
    return `<Buffer ${Array.from(this.subarray(0, 50), hex).join(' ')}${rest}>`;
  }
}

// A typed array has these too, but they take no text there.
for (const name of ['fill', 'includes', 'indexOf', 'lastIndexOf', 'toLocaleString']) {
  Object.defineProperty(Buffer.prototype, name, { get: () => host.unsupported(`Buffer.${name}`) });
}

module.exports = host.guard({ Buffer }, 'buffer');
