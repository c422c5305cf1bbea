// structuredClone, for plain data.
const host = require('../host');

/** @param {any} value @param {Map<object, unknown>} copies @returns {unknown} */
function copy(value, copies) {
  if (Object(value) !== value && typeof value !== 'symbol') return value;
  if (copies.has(value)) return copies.get(value);
  const isPlain = Object.getPrototypeOf(value) === Object.prototype;
  if (!isPlain && !Array.isArray(value))
    host.unsupported('cloning or posting what is not plain data');
  /** @type {any} */
  const twin = isPlain ? {} : new Array(value.length);
  copies.set(value, twin);
  for (const key of Object.keys(value)) twin[key] = copy(value[key], copies);
  return twin;
}

/** @param {unknown} value @param {unknown} [transfer] */
module.exports = function structuredClone(value, transfer) {
  if (transfer !== undefined) host.unsupported('transferring objects');
  return copy(value, new Map());
};
