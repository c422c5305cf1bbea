// What `for await` and `yield*` need to take as many jobs as in Node; rewrite.c says how it is used.
const host = require('../host');

/** @param {unknown} result */
function checked(result) {
  if (Object(result) !== result) host.unsupported('an iterator whose result is no object');
  return /** @type {IteratorResult<unknown>} */ (result);
}

/** An ordinary iterator as an asynchronous one.
 * @param {Iterator<unknown>} iterator */
function madeAsync(iterator) {
  /** @param {() => unknown} step @param {boolean} mayClose */
  const awaitValue = (step, mayClose) =>
    new Promise((resolve, reject) => {
      const { done, value } = checked(step());
      Promise.resolve(value).then(
        settled => resolve({ done, value: settled }),
        error => {
          try {
            if (mayClose && !done && host.closesOnRejection) iterator.return?.();
          } finally {
            reject(error);
            return; // the first error is the one that counts
          }
        },
      );
    });
  return {
    /** @param {[] | [any]} sent */
    next: (...sent) => awaitValue(() => iterator.next(...sent), true),
    throw:
      iterator.throw &&
      ((/** @type {unknown} */ error) => awaitValue(() => iterator.throw?.(error), true)),
    /** @param {[] | [any]} sent */
    return: (...sent) =>
      iterator.return
        ? awaitValue(() => iterator.return?.(...sent), false)
        : Promise.resolve({ done: true, value: sent[0] }),
  };
}

/** @param {any} source */
function asyncIteratorOf(source) {
  const open = source[Symbol.asyncIterator];
  return open ? open.call(source) : madeAsync(source[Symbol.iterator]());
}

/** QuickJS takes one job more than Node to return out of an async `yield*`. That cannot show
 * unless another job is waiting. */
function needQuiet() {
  if (host.hasJobs())
    host.unsupported('leaving an async yield* early while other promise jobs wait');
}

/** The operand of a `yield*`, in either kind of generator.
 * @param {any} source */
const delegate = source => ({
  [Symbol.iterator]: () => source[Symbol.iterator](),
  [Symbol.asyncIterator]() {
    const iterator = asyncIteratorOf(source);
    return {
      next: iterator.next.bind(iterator),
      throw:
        iterator.throw?.bind(iterator) ??
        (() => host.unsupported('throw() into a yield* whose iterator has none')),
      /** @param {unknown} value */
      async return(value) {
        try {
          return await (iterator.return ? iterator.return(value) : { done: true, value });
        } finally {
          needQuiet();
        }
      },
    };
  },
});

/** One run of a `for await` loop. */
class Loop {
  /** From the start of the body to the next step: leaving now is leaving early. */
  isOpen = false;
  threw = false;
  /** @type {any} */
  iterator;
  /** @type {unknown} */
  closing;

  /** @param {any} source */
  over(source) {
    const iterator = asyncIteratorOf(source);
    const { next } = iterator;
    this.iterator = iterator;
    const step = () => {
      this.isOpen = false;
      return next.call(iterator);
    };
    return { [Symbol.asyncIterator]: () => ({ next: step }) };
  }

  /** Returns whether there is a clean-up to await, in `closing`. */
  close() {
    const method = this.isOpen ? this.iterator.return : undefined;
    if (method === undefined || method === null) return false;
    this.closing = method.call(this.iterator);
    return true;
  }

  /** @param {unknown} result */
  check(result) {
    if (!this.threw) checked(result);
  }
}

/** Array.fromAsync. It awaits what an iterator yields only if that iterator is an ordinary one.
 * @param {unknown} maker @param {any} source @param {Function} [map] @param {unknown} [self] */
async function fromAsync(maker, source, map, self) {
  if (maker !== Array) host.unsupported('fromAsync on anything but Array');
  if (map !== undefined && typeof map !== 'function') {
    host.unsupported('a mapper of Array.fromAsync that is no function');
  }
  if (!source?.[Symbol.asyncIterator] && !source?.[Symbol.iterator]) {
    host.unsupported('Array.fromAsync of what is not iterable');
  }
  const iterator = asyncIteratorOf(source);
  /** @type {unknown[]} */
  const items = [];
  try {
    for (;;) {
      const { done, value } = checked(await iterator.next());
      if (done) return items;
      items.push(map ? await map.call(self, value, items.length) : value);
    }
  } catch (error) {
    try {
      if (iterator.return) await iterator.return(); // V8 does so even if it was next() that failed
    } catch {
      host.unsupported('Array.fromAsync of an iterator whose clean-up fails');
    }
    throw error;
  }
}

module.exports = { delegate, fromAsync, forAwait: () => new Loop() };
