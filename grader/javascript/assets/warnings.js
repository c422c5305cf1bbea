// The `warning` event of process. Node also writes each warning to standard error.
const host = require('../host');
const { emitNow } = require('./emitter');
const process = require('./process');

/** @param {any[]} values the warning, then its type and code, alone or as options */
function emitWarning(...values) {
  const [given, second, third] = values;
  const { type, code, detail } =
    typeof second === 'object' ? (second ?? {}) : { type: second, code: third, detail: undefined };
  let warning = given;
  if (typeof given === 'string') {
    warning = Object.assign(
      new Error(given),
      { name: (typeof type === 'string' && type) || 'Warning' },
      typeof code === 'string' && { code },
      typeof detail === 'string' && { detail },
    );
  } else if (!(given instanceof Error)) {
    throw host.badArgument('the warning is neither text nor an Error');
  }
  host.nextTick(() => emitNow(process, 'warning', warning));
}

/** @type {WeakMap<object, Set<unknown>>} The events of each emitter that have had their warning. */
const crowded = new WeakMap();

/** @param {object} emitter @param {string | symbol} type @param {number} count @param {number} limit */
function warnOfListeners(emitter, type, count, limit) {
  const types = crowded.get(emitter) ?? new Set();
  if (types.has(type)) return;
  crowded.set(emitter, types.add(type));
  const owner = emitter === process ? 'process' : emitter.constructor.name;
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `[${owner}]. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  emitWarning(
    Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }),
  );
}

/** For a warning of Node's own that is not modelled.
 * @param {string} subject */
function refuseIfHeard(subject) {
  if (process.listenerCount('warning') > 0)
    host.unsupported(`hearing the warning about ${subject}`);
}

module.exports = { emitWarning, warnOfListeners, refuseIfHeard };
