// `for await` over the events of an emitter.
const host = require('../host');

/** @param {unknown} value @param {boolean} done */
const result = (value, done) => (host.putsDoneFirst ? { done, value } : { value, done });

/**
 * @typedef {object} Options
 * @property {any} [signal]
 * @property {string[]} [closers] the events that end the iteration
 * @property {(values: unknown[]) => unknown} [pick] what to yield of an event's values
 * @property {number} [mostUnread] beyond which the emitter is paused, until all are read
 */

/** The events as an asynchronous iterator. Those that came before a failure are read before it.
 * @param {any} emitter @param {string | symbol} name @param {Options} options */
function iterate(
  emitter,
  name,
  { signal, closers = [], pick = all => all, mostUnread = Infinity },
) {
  if (signal?.aborted) throw require('./abort').abortError(signal);
  const isEmitter = typeof emitter?.on === 'function';
  if (!isEmitter && !emitter?.addEventListener) throw host.badArgument('that is no emitter');
  /** @typedef {{resolve: (result: object) => void, reject: (error: unknown) => void}} Reader */
  /** @type {Reader[]} Calls of next() that await an answer. */
  const readers = [];
  /** @type {((reader: Reader) => void)[]} Answers that await such a call. */
  const answers = [];
  let isOpen = true;
  let isPaused = false;

  function match() {
    while (readers.length > 0 && (answers.length > 0 || !isOpen)) {
      const reader = /** @type {Reader} */ (readers.shift());
      if (answers.length > 0) answers.shift()?.(reader);
      else reader.resolve(result(undefined, true));
    }
    if (isPaused ? answers.length > 0 : answers.length <= mostUnread) return;
    if (!isOpen) host.unsupported('closing an emitter that its iterator has paused');
    isPaused = !isPaused;
    emitter[isPaused ? 'pause' : 'resume']();
  }
  /** @param {unknown[]} value */
  function hear(...value) {
    answers.push(reader => reader.resolve(result(pick(value), false)));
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
    if (isOpen) for (const closer of closers) emitter.removeListener(closer, close);
    if (!isEmitter) emitter.removeEventListener(name, hear);
    isOpen = false;
    match();
  }

  if (isEmitter) emitter.on(name, hear);
  else emitter.addEventListener(name, hear);
  if (isEmitter && name !== 'error') emitter.on('error', fail);
  for (const closer of closers) emitter.on(closer, close);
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

module.exports = iterate;
