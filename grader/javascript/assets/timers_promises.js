// node:timers/promises
const host = require('../host');
const { knownOptions } = require('./checks');

/** @param {string} call @param {unknown} delay @param {unknown} options */
function settingsOf(call, delay, options) {
  const { signal, ref = true } = knownOptions(options, call, 'signal', 'ref');
  if (delay !== undefined && typeof delay !== 'number')
    throw host.badArgument('the delay is no number');
  if (typeof ref !== 'boolean') throw host.badArgument('ref is neither true nor false');
  if (signal !== undefined && !(signal instanceof require('./abort').AbortSignal)) {
    throw host.badArgument('the signal is no AbortSignal');
  }
  if (signal?.aborted) throw require('./abort').abortError(signal);
  return { signal, ref };
}

/**
 * @param {string} call @param {unknown} delay @param {unknown} options
 * @param {(fire: (value: unknown) => void) => host.Timer} start
 * @param {(timer: host.Timer) => void} clear
 */
function promised(call, delay, options, start, clear) {
  /** @type {(() => void) | undefined} */
  let stopListening;
  const fired = new Promise((resolve, reject) => {
    const { signal, ref } = settingsOf(call, delay, options);
    const timer = start(resolve);
    if (!ref) timer.unref();
    if (!signal) return;
    const abort = () => {
      clear(timer);
      reject(require('./abort').abortError(signal));
    };
    signal.addEventListener('abort', abort);
    stopListening = () => signal.removeEventListener('abort', abort);
  });
  // With a signal, Node's promise settles five jobs later.
  return stopListening ? fired.then().finally(stopListening).then() : fired;
}

/** @param {number} [delay] @param {unknown} [value] @param {unknown} [options] */
function setTimeout(delay, value, options) {
  return promised(
    'setTimeout',
    delay,
    options,
    fire => host.setTimeout(fire, delay, value),
    host.clearTimeout,
  );
}

/** @param {unknown} [value] @param {unknown} [options] */
function setImmediate(value, options) {
  return promised(
    'setImmediate',
    0,
    options,
    fire => host.setImmediate(fire, value),
    host.clearImmediate,
  );
}

/** @param {number} [delay] @param {unknown} [value] @param {unknown} [options] */
async function* setInterval(delay, value, options) {
  const { signal, ref } = settingsOf('setInterval', delay, options);
  let owed = 0;
  /** @type {((value?: unknown) => void) | undefined} */
  let wake;
  const timer = host.setInterval(() => {
    owed++;
    wake?.();
    wake = undefined;
  }, delay);
  const abort = () => {
    host.clearInterval(timer);
    wake?.(Promise.reject(require('./abort').abortError(signal)));
    wake = undefined;
  };
  if (!ref) timer.unref();
  signal?.addEventListener('abort', abort);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise(resolve => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw require('./abort').abortError(signal);
  } finally {
    host.clearInterval(timer);
    signal?.removeEventListener('abort', abort);
  }
}

const scheduler = {
  /** @param {number} delay @param {unknown} [options] */
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = host.guard(
  { setTimeout, setImmediate, setInterval, scheduler: host.guard(scheduler, 'scheduler') },
  'timers/promises',
);
