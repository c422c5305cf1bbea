// util.types
const host = require('../host');

/** @param {string} tag @returns {(value: unknown) => boolean} */
const tagged = tag => value => Object.prototype.toString.call(value) === `[object ${tag}]`;

/** @param {RegExp} kinds @returns {(value: any) => boolean} */
const functionOf = kinds => value =>
  typeof value === 'function' && kinds.test(value[Symbol.toStringTag]);

module.exports = host.guard(
  {
    isPromise: (/** @type {unknown} */ value) => host.promiseState(value) !== undefined,
    isProxy: (/** @type {unknown} */ value) => host.isProxy(value),
    isAsyncFunction: functionOf(/^Async/),
    isGeneratorFunction: functionOf(/Generator/),
    isNativeError: tagged('Error'),
    isDate: tagged('Date'),
    isRegExp: tagged('RegExp'),
    isMap: tagged('Map'),
    isSet: tagged('Set'),
    isArrayBuffer: tagged('ArrayBuffer'),
    isUint8Array: tagged('Uint8Array'),
  },
  'util.types',
);
