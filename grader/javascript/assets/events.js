// node:events
const host = require('../host');
const { knownOptions } = require('./checks');
const { EventEmitter } = require('./emitter');

/** Async as Node's is, which costs its caller one more job.
 * @param {any} emitter @param {string | symbol} name @param {unknown} [options] */
async function once(emitter, name, options) {
  const { signal } = knownOptions(options, 'events.once', 'signal');
  if (signal?.aborted) throw require('./abort').abortError(signal);
  const isEmitter = typeof emitter?.on === 'function';
  if (!isEmitter && !emitter?.addEventListener) throw host.badArgument('that is no emitter');
  return new Promise((resolve, reject) => {
    /** @param {unknown[]} values */
    const succeed = (...values) => stopListening(() => resolve(values));
    /** @param {unknown} error */
    const fail = error => stopListening(() => reject(error));
    const abort = () => fail(require('./abort').abortError(signal));
    /** @param {() => void} settle */
    function stopListening(settle) {
      if (isEmitter) emitter.removeListener(name, succeed).removeListener('error', fail);
      else emitter.removeEventListener(name, succeed);
      signal?.removeEventListener('abort', abort);
      settle();
    }
    if (isEmitter) emitter.once(name, succeed);
    else emitter.addEventListener(name, succeed);
    if (isEmitter && name !== 'error') emitter.once('error', fail);
    signal?.addEventListener('abort', abort);
  });
}

/** @param {any} emitter @param {string | symbol} name @param {unknown} [options] */
function on(emitter, name, options) {
  const { signal, close } = knownOptions(options, 'events.on', 'signal', 'close');
  return require('./event_iterator')(emitter, name, { signal, closers: close });
}

/** @param {any} source an emitter or an EventTarget @param {string} name */
function getEventListeners(source, name) {
  if (typeof source?.listeners === 'function') return source.listeners(name);
  const { entriesOf } = require('./event_target');
  return entriesOf(plainTarget(source), name).map(entry => entry.listener);
}

/** @type {WeakMap<object, number>} An EventTarget's limit only decides a warning. */
const targetLimits = new WeakMap();

/** @param {any} source */
function plainTarget(source) {
  const isPlain = source instanceof require('./event_target').EventTarget && !('aborted' in source);
  return isPlain ? source : host.unsupported('asking for the listeners of this object');
}

/** @param {any} source */
function getMaxListeners(source) {
  if (source instanceof EventEmitter) return source.getMaxListeners();
  return targetLimits.get(plainTarget(source)) ?? EventEmitter.defaultMaxListeners;
}

/** @param {number} limit @param {any[]} sources */
function setMaxListeners(limit, ...sources) {
  if (typeof limit !== 'number' || !(limit >= 0)) host.unsupported('this limit on listeners');
  if (sources.length === 0) EventEmitter.defaultMaxListeners = limit;
  for (const source of sources) {
    if (source instanceof EventEmitter) source.setMaxListeners(limit);
    else targetLimits.set(source, limit);
  }
}

/** @param {any} emitter @param {string | symbol} name */
const listenerCount = (emitter, name) => emitter.listenerCount(name);

Object.defineProperty(EventEmitter, 'captureRejections', {
  get: () => false,
  set: () => host.unsupported('events.captureRejections'),
});
// No guard, since every subclass would inherit it for its own static members.
for (const name of ['addAbortListener', 'EventEmitterAsyncResource', 'init', 'usingDomains']) {
  Object.defineProperty(EventEmitter, name, { get: () => host.unsupported(`events.${name}`) });
}

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  on,
  once,
  getEventListeners,
  getMaxListeners,
  setMaxListeners,
  listenerCount,
});
