// node:fs/promises
const host = require('../host');
const { PLANNERS, constants, start } = require('./file_calls');

/** @type {Record<string, unknown>} */
const promises = { constants };

/** A bad argument rejects, as many jobs late as Node has async functions around its check.
 * @param {string} name @param {unknown} data @param {unknown} error */
function rejection(name, data, error) {
  const rejected = Promise.reject(error);
  if (name === 'appendFile') return rejected.then().then();
  const isOfPath =
    name === 'readFile' ||
    (name === 'writeFile' && (typeof data === 'string' || data instanceof Uint8Array));
  return isOfPath && !host.checksPathsAtOnce ? rejected.then() : rejected;
}

for (const [name, planner] of Object.entries(PLANNERS)) {
  /** @param {unknown[]} values */
  promises[name] = (...values) => {
    try {
      const plan = planner(...values);
      return new Promise((resolve, reject) => {
        /** @param {unknown} error @param {unknown} result */
        const settle = (error, result) => (error ? reject(error) : resolve(result));
        start(name, plan, true, settle);
      });
    } catch (error) {
      return rejection(name, values[1], error);
    }
  };
}

module.exports = host.guard(promises, 'fs/promises');
