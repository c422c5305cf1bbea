// structuredClone, for the language's own kinds of data.
const host = require('../host');

/** @type {any[]} */
const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** @param {Function | symbol | Promise<unknown>} value */
function cannotClone(value) {
  const shown = value instanceof Promise ? '#<Promise>' : String(value);
  return new (require('./codes').DOMException)(`${shown} could not be cloned.`, 'DataCloneError');
}

/** Only the built-in class, the message and the stack survive.
 * @param {Error} error */
function copyOfError(error) {
  if ('cause' in error || error instanceof require('./codes').DOMException) {
    host.unsupported('cloning or posting this error');
  }
  const Type = ERRORS.find(({ name }) => name === error.name) ?? Error;
  const twin = new Type(Object.hasOwn(error, 'message') ? error.message : undefined);
  twin.stack = error.stack;
  return twin;
}

/** A copy of what holds no other object, or undefined.
 * @param {any} value */
function copyOfLeaf(value) {
  if (value instanceof host.Date) return new host.Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof Error) return copyOfError(value);
  return undefined;
}

/** A view is copied with the whole of its memory, and a Buffer becomes a plain array of bytes.
 * @param {any} view @param {Map<object, unknown>} copies */
function copyOfView(view, copies) {
  const Type = /** @type {any} */ (globalThis)[view[Symbol.toStringTag]];
  return new Type(copy(view.buffer, copies), view.byteOffset, view.length ?? view.byteLength);
}

/** An instance of the program's own class becomes a plain object.
 * @param {any} value @returns {any} */
function emptyLike(value) {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (host.isOfNode(value) || Object.prototype.toString.call(value) !== '[object Object]') {
    host.unsupported('cloning or posting this object');
  }
  return {};
}

/** @param {any} value @param {Map<object, unknown>} copies @returns {unknown} */
function copy(value, copies) {
  if (host.isProxy(value)) host.unsupported('cloning or posting a proxy');
  if (typeof value === 'symbol' || typeof value === 'function' || value instanceof Promise) {
    throw cannotClone(value);
  }
  if (Object(value) !== value) return value;
  if (copies.has(value)) return copies.get(value);
  const whole = ArrayBuffer.isView(value) ? copyOfView(value, copies) : copyOfLeaf(value);
  const twin = whole ?? emptyLike(value);
  copies.set(value, twin);
  if (twin instanceof Map) {
    for (const [key, item] of [...value]) twin.set(copy(key, copies), copy(item, copies));
  } else if (twin instanceof Set) {
    for (const item of [...value]) twin.add(copy(item, copies));
  } else if (!whole) {
    const plain = { writable: true, enumerable: true, configurable: true };
    for (const key of Object.keys(value)) {
      Object.defineProperty(twin, key, { ...plain, value: copy(value[key], copies) });
    }
  }
  return twin;
}

/** @param {unknown} value @param {unknown} [transfer] */
module.exports = function structuredClone(value, transfer) {
  if (transfer !== undefined) host.unsupported('transferring objects');
  return copy(value, new Map());
};
