// The comparison behind assert.deepEqual, assert.deepStrictEqual and util.isDeepStrictEqual.
const host = require('../host');

const COMPARABLE = /^(Object|Array|Arguments|Error|Date|RegExp|Map|Set|\w+\dArray)$/;

/** @param {unknown} value */
const tagOf = value => Object.prototype.toString.call(value).slice('[object '.length, -1);
/** @param {unknown} value */
const isObject = value => typeof value === 'object' && value !== null;

/** @param {object} object @param {boolean} withSymbols */
const keysOf = (object, withSymbols) =>
  Reflect.ownKeys(object).filter(
    key =>
      Object.prototype.propertyIsEnumerable.call(object, key) &&
      (withSymbols || typeof key === 'string'),
  );

/** @param {any} left @param {any} right @param {boolean} strict @param {object[]} ancestors
 * @returns {boolean} */
function deepEqual(left, right, strict, ancestors = []) {
  if (Object.is(left, right)) return true;
  if (!isObject(left) || !isObject(right)) {
    // eslint-disable-next-line eqeqeq
    return !strict && !isObject(left) && !isObject(right) && left == right;
  }
  const tag = tagOf(left);
  if (tag !== tagOf(right)) return false;
  if (strict && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
  if (!COMPARABLE.test(tag) || ancestors.includes(left)) {
    host.unsupported(`a deep comparison of ${COMPARABLE.test(tag) ? 'a cycle' : `a ${tag}`}`);
  }

  /** @param {unknown} one @param {unknown} other */
  const same = (one, other) => deepEqual(one, other, strict, [...ancestors, left]);
  /** @param {string | symbol} key */
  const sameAt = key => same(left[key], right[key]);

  if (tag === 'Date' && left.getTime() !== right.getTime()) {
    return isNaN(left) && isNaN(right) ? host.unsupported('comparing invalid dates') : false;
  }
  if (tag === 'RegExp' && !['source', 'flags', 'lastIndex'].every(sameAt)) return false;
  if (tag === 'Error' && !['name', 'message', 'cause', 'errors'].every(sameAt)) return false;
  if (tag.endsWith('Array') && left.length !== right.length) return false;
  if (tag === 'Map' || tag === 'Set') {
    const unmatched = [...right];
    for (const entry of left) {
      const twin = unmatched.findIndex(other => same(entry, other));
      if (twin < 0) return false;
      unmatched.splice(twin, 1);
    }
    if (unmatched.length > 0) return false;
  }
  const [keys, otherKeys] = [keysOf(left, strict), new Set(keysOf(right, strict))];
  return keys.length === otherKeys.size && keys.every(key => otherKeys.has(key) && sameAt(key));
}

module.exports = deepEqual;
