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
  Object.defineProperty(promisified, CUSTOM, { value: promisified });
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = CUSTOM;

/** @param {(...values: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  needFunction(original, 'original');
  return /** @this {unknown} @param {any[]} values */ function (...values) {
    needFunction(values.at(-1), 'last argument');
    const callback = values.pop().bind(this);
    original.apply(this, values).then(
      value => host.nextTick(callback, null, value),
      error =>
        host.nextTick(callback, error || host.unsupported('callbackify of a falsy rejection')),
    );
  };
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
    get format() {
      return require('./format');
    },
    get inspect() {
      return require('./inspect').inspect;
    },
  },
  'util',
);
