// Checks of arguments that several libraries share.
const host = require('../host');

/** @param {unknown} value @param {string} role Node's name for the argument */
function needFunction(value, role) {
  if (typeof value !== 'function')
    throw require('./codes').badType(role, 'of type function', value);
}

/**
 * Refuses any option that is set and is not one of `known`.
 * @param {any} options @param {string} call @param {string[]} known
 * @returns {Record<string, any>}
 */
function knownOptions(options, call, ...known) {
  if (options === undefined || options === null) return {};
  if (typeof options !== 'object') host.unsupported(`${call} with a ${typeof options} as options`);
  for (const name in options) {
    if (options[name] !== undefined && !known.includes(name)) {
      host.unsupported(`the option '${name}' of ${call}`);
    }
  }
  return options;
}

module.exports = { needFunction, knownOptions };
