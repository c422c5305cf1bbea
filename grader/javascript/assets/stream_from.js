// Readable.from(): a stream of an iterable's values.
const host = require('../host');
const { streamError, eitherError } = require('./stream_errors');
const has = require('./stream_changes');

/** Lets a generator clean up, by throwing the stream's error into it or by returning from it.
 * @param {any} iterator @param {unknown} error */
async function dismiss(iterator, error) {
  for (const method of error ? ['throw', 'return'] : ['return']) {
    if (typeof iterator[method] !== 'function') continue;
    const step = await (method === 'throw' ? iterator.throw(error) : iterator.return());
    await step.value;
    if (step.done) return;
  }
}

/** @param {any} Readable @param {any} iterable @param {Record<string, any>} [options] */
function from(Readable, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof require('./buffer').Buffer) {
    const read = () => [iterable, null].forEach(chunk => whole.push(chunk));
    const whole = new Readable({ objectMode: true, ...options, read });
    return whole;
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw host.badArgument('that is no iterable');
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  let isPulling = false;

  async function pull() {
    try {
      for (let isWelcome = true; isWelcome;) {
        const step = isAsync ? await iterator.next() : iterator.next();
        if (step.done) return void stream.push(null);
        const isPromised = !isAsync && typeof step.value?.then === 'function';
        const value = isPromised ? await step.value : step.value;
        if (value === null) throw streamError('ERR_STREAM_NULL_VALUES');
        isWelcome = stream.push(value);
      }
      isPulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  function read() {
    if (isPulling) return;
    isPulling = true;
    pull();
  }

  /** @param {unknown} error @param {(error: unknown) => void} done */
  function close(error, done) {
    /** @param {unknown} other */
    const failed = other =>
      has('fromKeepsDestroyOption') ? eitherError(error, other) : other || error;
    dismiss(iterator, error).then(
      () => host.nextTick(done, error),
      other => host.nextTick(done, failed(other)),
    );
  }

  /** @param {unknown} error @param {(error: unknown) => void} done */
  function destroy(error, done) {
    if (!options?.destroy || !has('fromKeepsDestroyOption')) return close(error, done);
    options.destroy.call(stream, error, (/** @type {unknown} */ own) => close(own || error, done));
  }

  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options, read, destroy });
  return stream;
}

module.exports = from;
