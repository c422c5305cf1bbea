// The methods that depend on a locale, where its choice does not matter or leaves a blank.
const host = require('../host');

/** @param {string} left @param {string} right */
const compare = (left, right) => Number(left > right) - Number(left < right);

module.exports = {
  /** @this {number} @param {unknown[]} settings */
  toLocaleString(...settings) {
    if (settings.length > 0) host.unsupported('toLocaleString for a given locale');
    const isShort = Number.isInteger(this) && this >= 0 && this < 1000;
    return isShort || host.quirk() ? `${this}` : '…';
  },

  /** As in English: by letter, and then with small letters first.
   * @this {string} @param {string} other @param {unknown[]} settings */
  localeCompare(other, ...settings) {
    const [left, right] = [`${this}`, `${other}`];
    if (settings.length > 0 || /[^a-z\d ]/i.test(left + right)) {
      host.unsupported('localeCompare with settings, or of more than plain letters and digits,');
    }
    return compare(left.toLowerCase(), right.toLowerCase()) || compare(right, left);
  },
};
