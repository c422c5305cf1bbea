// node:fs/promises
const host = require('../host');
const { start, promiseOf } = require('./file_calls');
const { PLANNERS, constants } = require('./file_paths');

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

/** @param {unknown} data */
const isIterableData = data =>
  typeof data === 'object' &&
  !ArrayBuffer.isView(data) &&
  [Symbol.iterator, Symbol.asyncIterator].some(method => method in Object(data));

/** @param {unknown[]} values @returns {import('./file_calls').Plan} */
function open(...values) {
  const { request, result } = require('./file_descriptors').PLANNERS.open(...values);
  return { request, result: reply => new (require('./file_handle'))(Number(result?.(reply))) };
}

for (const [name, planner] of Object.entries({ ...PLANNERS, open })) {
  /** @param {any[]} values */
  promises[name] = (...values) => {
    if (name.endsWith('File') && isIterableData(values[1])) {
      host.unsupported(`fs.promises.${name} of a stream or an iterable`);
    }
    try {
      const plan = planner(...values);
      const options = name.endsWith('File') && values[name === 'readFile' ? 1 : 2];
      if (!options?.signal) return promiseOf(done => start(plan, true, done));
      const manner = { ...options, promised: true };
      const promise = promiseOf(done =>
        require('./file_stages').startAbortable(plan, manner, done),
      );
      return name === 'appendFile' && options.signal.aborted ? promise.then().then() : promise;
    } catch (error) {
      return rejection(name, values[1], error);
    }
  };
}

module.exports = host.guard(promises, 'fs/promises');
