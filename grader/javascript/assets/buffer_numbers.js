// The methods of Buffer that read and write numbers, such as readUInt16BE.
const host = require('../host');

/** @param {Uint8Array} bytes @param {unknown} offset @param {number} size @returns {any} */
function viewAt(bytes, offset, size) {
  const { coded, badType, outOfRange } = require('./codes');
  if (typeof offset !== 'number') throw badType('offset', 'of type number', offset);
  if (!Number.isInteger(offset)) throw outOfRange('offset', 'an integer', offset);
  if (size > bytes.length) {
    const message = 'Attempt to access memory outside buffer bounds';
    throw coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
  }
  if (offset < 0 || offset + size > bytes.length) {
    throw outOfRange('offset', `>= 0 and <= ${bytes.length - size}`, offset);
  }
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

/** @param {string} type DataView's name for it @param {number} bits @param {any} value */
function checkRange(type, bits, value) {
  if (type.startsWith('Float')) return;
  const least = type.includes('Uint') ? 0 : -(2 ** (bits - 1));
  if (bits === 64) {
    if (typeof value === 'bigint' && value >= least && value < least + 2 ** bits) return;
    host.unsupported('writing this value as a 64-bit integer');
  }
  const most = least + 2 ** bits - 1;
  if (value < least || value > most) {
    throw require('./codes').outOfRange('value', `>= ${least} and <= ${most}`, +value);
  }
}

/** @param {string} name @returns {Function} */
function numberMethod(name) {
  const type = name
    .replace(/^(read|write)|[BL]E$/g, '')
    .replace('UInt', 'Uint')
    .replace('Float', 'Float32')
    .replace('Double', 'Float64');
  const bits = Number(type.replace(/\D+/, ''));
  const isLittle = name.endsWith('LE');
  /** @type {Record<string, (this: Uint8Array, ...values: any[]) => unknown>} */
  const methods = {
    read(offset = 0) {
      return viewAt(this, offset, bits / 8)[`get${type}`](0, isLittle);
    },
    write(value, offset = 0) {
      checkRange(type, bits, value);
      viewAt(this, offset, bits / 8)[`set${type}`](0, value, isLittle);
      return offset + bits / 8;
    },
  };
  return name.startsWith('read') ? methods.read : methods.write;
}

module.exports = numberMethod;
