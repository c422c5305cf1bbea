// `for await` over a readable stream. Each await here is one that a program can count.
const host = require('../host');
const { lifeOf } = require('./stream_life');
const { finished, abandon } = require('./stream_finished');
const has = require('./stream_changes');

/** A stream, for as long as a loop reads it. */
class Tap {
  isOver = false;
  /** @type {unknown} */
  error;
  /** @type {((value?: unknown) => void) | undefined} */
  waiter;

  /** @param {any} stream @param {boolean} destroysOnReturn */
  constructor(stream, destroysOnReturn) {
    this.stream = stream;
    this.destroysOnReturn = destroysOnReturn;
    this.wake = () => this.waiter?.();
    stream.on('readable', this.wake);
    this.unwatch = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
      this.isOver = true;
      this.error = error;
      this.wake();
    });
  }

  /** @returns {any} null if there is none now */
  nextChunk() {
    return this.stream.destroyed ? null : this.stream.read();
  }

  news() {
    return new Promise(resolve => (this.waiter = resolve));
  }

  /** @param {unknown} [error] */
  close(error) {
    const isEarly = !this.isOver && !error;
    if (error && this.error && error !== this.error)
      host.unsupported('throw() into a failed stream');
    const mayDestroy = this.error || error || this.destroysOnReturn;
    if (mayDestroy && (isEarly || lifeOf(this.stream).autoDestroy))
      return abandon(this.stream, null);
    this.stream.off('readable', this.wake);
    this.unwatch();
  }
}

/** @param {() => Tap} open */
async function* generate(open) {
  const tap = open();
  let thrown;
  try {
    for (let chunk; (chunk = tap.nextChunk()) !== null || !tap.isOver;) {
      if (chunk === null) await tap.news();
      else yield chunk;
    }
    if (tap.error) throw tap.error;
  } catch (error) {
    thrown = error;
    throw error;
  } finally {
    tap.close(thrown);
  }
}

/** The same, answering in fewer jobs. Requests are served one after the other.
 * @param {() => Tap} open */
function serve(open) {
  /** @typedef {(resolve: (result: object) => void, reject: (error: unknown) => void) => void} Job */
  /** @type {Tap | undefined} */
  let tap;
  let isDone = false;
  /** @type {(() => void)[]} The first is being served. */
  const requests = [];

  /** @param {Job} job @returns {Promise<object>} */
  const inTurn = job =>
    new Promise((resolve, reject) => {
      /** @param {(outcome: any) => void} settle @returns {(outcome: unknown) => void} */
      const thenNext = settle => outcome => {
        settle(outcome);
        requests.shift();
        requests[0]?.();
      };
      if (requests.push(() => job(thenNext(resolve), thenNext(reject))) === 1) requests[0]();
    });

  /** @param {unknown} [error] */
  function close(error) {
    if (!isDone) tap?.close(error);
    isDone = true;
  }

  /** @type {Job} */
  function pull(resolve, reject) {
    if (isDone) return resolve({ done: true, value: undefined });
    tap ??= open();
    const value = tap.nextChunk();
    if (value instanceof Promise) host.unsupported('for await over a stream of promises');
    if (value !== null) return resolve({ done: false, value });
    if (!tap.isOver) return void tap.news().then(() => pull(resolve, reject));
    close();
    return tap.error ? reject(tap.error) : pull(resolve, reject);
  }

  return {
    next: () => inTurn(pull),
    /** @param {unknown} value */
    return: value =>
      inTurn(resolve => {
        close();
        resolve({ done: true, value });
      }),
    /** @param {unknown} error */
    throw: error =>
      inTurn((_, reject) => {
        close(error);
        reject(error);
      }),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** @param {any} stream @param {{destroyOnReturn?: boolean}} [options] @returns {any} */
module.exports = (stream, options) => {
  const open = () => new Tap(stream, options?.destroyOnReturn !== false);
  return Object.assign((has('iteratorIsNoGenerator') ? serve : generate)(open), { stream });
};
