// The errors that Node itself makes, with their codes and in its words.
const host = require('../host');

/**
 * An error that shows its code in its text and its stack.
 * @param {ErrorConstructor} Type @param {string} code @param {string} message
 * @returns {Error & {code: string}}
 */
function coded(Type, code, message) {
  const error = new Type(message);
  const toString = () => `${error.name} [${code}]: ${error.message}`;
  /** @param {string} stack */
  const set = stack => require('./stacks').setStack(error, stack);
  Object.defineProperties(error, {
    toString: { value: toString, writable: true, configurable: true },
    stack: { get: () => set(require('./stacks').withFrames(toString())), set },
  });
  return Object.assign(error, { code });
}

/** For an error that Node makes while no script runs, such as that of a failed callback call of fs.
 * It is printed in square brackets.
 * @template {Error} T @param {T} error */
function withoutFrames(error) {
  require('./stacks').firstReading(error, false);
  return error;
}

/** @param {any} value */
function described(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name
      ? `an instance of ${value.constructor.name}`
      : host.unsupported('an object without a constructor as this argument');
  }
  if (typeof value !== 'string') {
    return `type ${typeof value} (${require('./inspect').inspect(value)})`;
  }
  const text = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/**
 * ERR_INVALID_ARG_TYPE.
 * @param {string} name of an argument, or of a property if it has a dot; or "first argument"
 * @param {string} expected such as "of type string" or "an instance of Buffer"
 * @param {unknown} value
 */
function badType(name, expected, value) {
  const kind = name.includes('.') ? 'property' : 'argument';
  const subject = name.endsWith(' argument') ? name : `"${name}" ${kind}`;
  const message = `The ${subject} must be ${expected}. Received ${described(value)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {string} name @param {string} range such as ">= 0" @param {number | bigint} value */
function outOfRange(name, range, value) {
  const isLong = typeof value === 'bigint' || Math.abs(value) > 2 ** 32;
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${value}`;
  const error = coded(RangeError, 'ERR_OUT_OF_RANGE', message);
  return isLong ? host.hideMessage(error, message) : error; // Node groups the digits
}

/** @type {Record<string, number>} */
const LEGACY_CODES = {
  InvalidCharacterError: 5,
  AbortError: 20,
  TimeoutError: 23,
  DataCloneError: 25,
};

class DOMException extends Error {
  #name;

  constructor(message = '', name = 'Error') {
    super(message);
    this.#name = typeof name === 'string' ? name : host.unsupported('options of a DOMException');
  }

  get name() {
    return this.#name;
  }

  get code() {
    return LEGACY_CODES[this.#name] ?? host.unsupported('the code of this DOMException');
  }

  get [Symbol.toStringTag]() {
    return 'DOMException';
  }
}

const TEXT_OR_BYTES = 'of type string or an instance of Buffer, TypedArray, or DataView';

module.exports = { TEXT_OR_BYTES, coded, withoutFrames, badType, outOfRange, DOMException };
