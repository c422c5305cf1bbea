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

/** @param {unknown} value @param {boolean} done */
const result = (value, done) => (host.putsDoneFirst ? { done, value } : { value, done });

/** The events as an asynchronous iterator. Those that came before a failure are read before it.
 * @param {any} emitter @param {string | symbol} name @param {unknown} [options] */
function on(emitter, name, options) {
  const { signal } = knownOptions(options, 'events.on', 'signal');
  if (signal?.aborted) throw require('./abort').abortError(signal);
  const isEmitter = typeof emitter?.on === 'function';
  if (!isEmitter && !emitter?.addEventListener) throw host.badArgument('that is no emitter');
  /** @typedef {{resolve: (result: object) => void, reject: (error: unknown) => void}} Reader */
  /** @type {Reader[]} Calls of next() that await an answer. */
  const readers = [];
  /** @type {((reader: Reader) => void)[]} Answers that await such a call. */
  const answers = [];
  let isOpen = true;

  function match() {
    while (readers.length > 0 && (answers.length > 0 || !isOpen)) {
      const reader = /** @type {Reader} */ (readers.shift());
      if (answers.length > 0) answers.shift()?.(reader);
      else reader.resolve(result(undefined, true));
    }
  }
  /** @param {unknown[]} value */
  function hear(...value) {
    answers.push(reader => reader.resolve(result(value, false)));
    match();
  }
  /** @param {unknown} error */
  function fail(error) {
    if (error || readers.length > 0) answers.push(reader => reader.reject(error));
    close();
  }
  const abort = () => fail(require('./abort').abortError(signal));
  function close() {
    signal?.removeEventListener('abort', abort);
    if (isOpen && isEmitter) emitter.removeListener('error', fail).removeListener(name, hear);
    if (!isEmitter) emitter.removeEventListener(name, hear);
    isOpen = false;
    match();
  }

  if (isEmitter) emitter.on(name, hear);
  else emitter.addEventListener(name, hear);
  if (isEmitter && name !== 'error') emitter.on('error', fail);
  signal?.addEventListener('abort', abort);
  const iterator = {
    next: () =>
      new Promise((resolve, reject) => {
        readers.push({ resolve, reject });
        match();
      }),
    async return() {
      close();
      return result(undefined, true);
    },
    throw: () => host.unsupported('throw() into the iterator of events.on'),
    [Symbol.asyncIterator]: () => iterator,
  };
  return host.guard(iterator, 'events.on()');
}

Object.defineProperty(EventEmitter, 'captureRejections', {
  get: () => false,
  set: () => host.unsupported('events.captureRejections'),
});
// No guard, since every subclass would inherit it for its own static members.
for (const name of [
  'addAbortListener',
  'captureRejectionSymbol',
  'errorMonitor',
  'EventEmitterAsyncResource',
  'getEventListeners',
  'getMaxListeners',
  'init',
  'listenerCount',
  'setMaxListeners',
  'usingDomains',
]) {
  Object.defineProperty(EventEmitter, name, { get: () => host.unsupported(`events.${name}`) });
}

module.exports = Object.assign(EventEmitter, { EventEmitter, on, once });
