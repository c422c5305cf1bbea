// What crypto and zlib share.
const host = require('../host');
const { Buffer } = require('./buffer');
const { badType } = require('./codes');

/**
 * A copy of the bytes of a text or a buffer.
 * @param {any} value @param {string} name of the argument @param {unknown} [encoding]
 * @returns {ArrayBuffer}
 */
function bytesOf(value, name, encoding) {
  const view = typeof value === 'string' ? Buffer.from(value, encoding) : value;
  if (ArrayBuffer.isView(view)) {
    return view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
  }
  if (view instanceof ArrayBuffer && name !== 'data') return view.slice(0);
  const kinds = {
    data: 'Buffer, TypedArray, or DataView',
    buffer: 'Buffer, TypedArray, DataView, or ArrayBuffer',
    password: 'ArrayBuffer, Buffer, TypedArray, or DataView',
    salt: 'ArrayBuffer, Buffer, TypedArray, or DataView',
  }[name];
  if (!kinds) host.unsupported(`a ${name} that is neither a string nor a Buffer`);
  throw badType(name, `of type string or an instance of ${kinds}`, value);
}

/** @param {import('../host').Computed} result */
const bufferOf = result => Buffer.from(new Uint8Array(result.bytes));

/** @param {unknown} digest @param {string} name */
function knownDigest(digest, name) {
  if (typeof digest !== 'string') throw badType(name, 'of type string', digest);
  return host.knowsDigest(digest) ? digest : host.unsupported(`the digest '${digest}'`);
}

module.exports = { bytesOf, bufferOf, knownDigest };
