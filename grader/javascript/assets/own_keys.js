// The keys of an object, the hidden ones included, where V8 may list them otherwise.
const host = require('../host');

/** @param {unknown} value */
const isBuiltIn = value =>
  typeof value === 'function' && host.functionText.call(value).includes('[native code]');

/**
 * @param {object} object
 * @param {any} listed what the engine found: an array of keys, or an object of descriptors
 */
function asInNode(object, listed) {
  if (object instanceof Error && Array.isArray(listed)) {
    const stack = listed.filter(key => key === 'stack');
    return [...stack, ...listed.filter(key => key !== 'stack')];
  }
  const isClass =
    typeof object === 'function' && host.functionText.call(object).startsWith('class');
  const holdsBuiltIns = Object.values(Object.getOwnPropertyDescriptors(object)).some(
    ({ value, enumerable }) => !enumerable && isBuiltIn(value),
  );
  if (object instanceof Error || holdsBuiltIns || (typeof object === 'function' && !isClass)) {
    host.unsupported('listing the hidden keys of a function or of a built-in object');
  }
  return listed;
}

module.exports = { asInNode };
