// node:util
const host = require('../host');
const { needFunction } = require('./checks');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

/** @param {any} original */
function promisify(original) {
  needFunction(original, 'original');
  if (original === host.setTimeout) return require('./timers_promises').setTimeout;
  if (original === host.setImmediate) return require('./timers_promises').setImmediate;
  if (original[CUSTOM]) return original[CUSTOM];
  /** @this {unknown} @param {unknown[]} values */
  function promisified(...values) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} error @param {unknown} value */
      const settle = (error, value) => (error ? reject(error) : resolve(value));
      original.call(this, ...values, settle);
    });
  }
  Reflect.deleteProperty(promisified, 'length'); // that of Node's own functions is unreadable
  Object.defineProperty(promisified, CUSTOM, { value: promisified });
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = CUSTOM;

/** @param {(...values: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  needFunction(original, 'original');
  /** @this {unknown} @param {any[]} values */
  function callbackified(...values) {
    needFunction(values.at(-1), 'last argument');
    const callback = values.pop().bind(this);
    original.apply(this, values).then(
      value => host.nextTick(callback, null, value),
      error => host.nextTick(callback, error || falsyRejection(error)),
    );
  }
  Reflect.deleteProperty(callbackified, 'length');
  return Object.defineProperty(callbackified, 'name', { value: `${original.name}Callbackified` });
}

/** @param {unknown} reason */
function falsyRejection(reason) {
  const message = 'Promise was rejected with falsy value';
  const error = require('./codes').coded(Error, 'ERR_FALSY_VALUE_REJECTION', message);
  return Object.assign(error, { reason });
}

/** @type {Set<unknown>} */
const codesWarnedOf = new Set();

/** @param {Function} original @param {string} message @param {string} [code] */
function deprecate(original, message, code) {
  /** @this {unknown} @param {unknown[]} values */
  function deprecated(...values) {
    if (!codesWarnedOf.has(code ?? deprecated)) {
      codesWarnedOf.add(code ?? deprecated);
      require('./warnings').emitWarning(message, 'DeprecationWarning', code);
    }
    return new.target ? Reflect.construct(original, values) : original.apply(this, values);
  }
  Reflect.deleteProperty(deprecated, 'length');
  return deprecated;
}

/** @param {Function} child @param {Function} parent */
function inherits(child, parent) {
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

module.exports = host.guard(
  {
    promisify,
    callbackify,
    inherits,
    deprecate,
    /** It prints only if NODE_DEBUG is set. */
    debuglog: () => Object.assign(() => {}, { enabled: false }),
    /** @param {unknown} left @param {unknown} right */
    isDeepStrictEqual: (left, right) => require('./deep_equal')(left, right, true),
    get types() {
      return require('./types');
    },
    get TextEncoder() {
      return require('./text_codec').TextEncoder;
    },
    get TextDecoder() {
      return require('./text_codec').TextDecoder;
    },
    get format() {
      return require('./format');
    },
    get inspect() {
      return require('./inspect').inspect;
    },
  },
  'util',
);
