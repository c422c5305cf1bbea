// stream.pipeline(): stages joined by pipes or by loops, and all destroyed when one fails.
const host = require('../host');
const { needFunction } = require('./checks');
const { findLife } = require('./stream_life');
const {
  finished,
  abandon,
  isStream,
  canRead,
  canStillRead,
  memberOf,
} = require('./stream_finished');
const { isStandardOutput } = require('./stream_pipe');
const { streamError, abortError, eitherError } = require('./stream_errors');
const has = require('./stream_changes');

const TOO_SOON = 'ERR_STREAM_PREMATURE_CLOSE';

/** @param {unknown} value */
const isAsyncIterable = value => typeof memberOf(value, Symbol.asyncIterator) === 'function';
/** @param {unknown} value */
const isIterable = value =>
  isAsyncIterable(value) || typeof memberOf(value, Symbol.iterator) === 'function';

class Pipeline {
  /** How many reports the links between the stages still owe. */
  owed = 0;
  /** @type {any} */
  error;
  /** @type {unknown} What a last stage that is a function gave. */
  result;
  /** @type {(() => void)[]} Each destroys a stage, unless it is done. */
  stoppers = [];
  /** @type {(() => void)[]} Each takes a listener off a last stage that the program reads on. */
  releases = [];
  /** @type {any} Tells the stages that are functions when to give up. */
  controller;

  /** @param {Function} callback @param {any} signal */
  constructor(callback, signal) {
    /** @type {Function | undefined} */
    this.callback = callback;
    this.signal = signal;
    this.abort = () => this.note(abortError(signal), false);
    signal?.addEventListener('abort', this.abort);
  }

  /** A failure that only follows from another gives way to its cause.
   * @param {any} error @param {boolean} isLast */
  note(error, isLast) {
    const known = this.error;
    const isAbort = known?.name === 'AbortError' && has('pipelinePrefersCauseToAbort');
    if (error && (!known || known.code === TOO_SOON || isAbort)) this.error = error;
    if (!this.error && !isLast) return;
    while (this.stoppers.length > 0) this.stoppers.shift()?.();
    this.signal?.removeEventListener('abort', this.abort);
    this.controller?.abort();
    if (!isLast) return;
    if (!this.error) this.releases.forEach(release => release());
    host.nextTick(this.conclude.bind(this), this.error, this.result);
  }

  /** @param {unknown[]} outcome */
  conclude(...outcome) {
    const { callback } = this;
    this.callback = undefined;
    callback?.(...outcome);
  }

  /** @param {unknown} [error] */
  report = error => this.note(error, --this.owed === 0);

  /** @param {unknown} error */
  notice(error) {
    if (has('pipelineAwaitsEveryStage')) this.note(error, false);
    else this.report(error);
  }

  /** @param {any} stream @param {{readable: boolean, writable: boolean}} sides
   * @returns {() => void} which stops watching */
  stopOnFailure(stream, sides) {
    let isDone = false;
    stream.on('close', () => (isDone = true));
    this.stoppers.push(() => {
      if (!isDone) abandon(stream, this.error || streamError('ERR_STREAM_DESTROYED', 'pipe'));
    });
    return finished(stream, sides, (/** @type {unknown} */ error) => (isDone = !error));
  }

  /** @param {any} stream @param {{readable: boolean, writable: boolean}} sides
   * @param {boolean} ends */
  watch(stream, sides, ends) {
    const unwatch = ends ? this.stopOnFailure(stream, sides) : () => {};
    /** @param {any} error */
    const hear = error => {
      if (error && error.name !== 'AbortError' && error.code !== TOO_SOON) this.notice(error);
    };
    stream.on('error', hear);
    if (!sides.readable && canStillRead(stream)) {
      this.releases.push(unwatch, () => stream.removeListener('error', hear));
    }
  }

  /** @param {any} source @param {any} sink @param {boolean} ends @returns {() => void} */
  pipe(source, sink, ends) {
    let hasEnded = false;
    const end = () => {
      hasEnded = true;
      sink.end();
    };
    this.owed += 2;
    sink.on('close', () => hasEnded || this.notice(streamError(TOO_SOON)));
    source.pipe(sink, { end: false });
    if (!ends) this.report();
    else if (source.readableEnded && !source.errored) host.nextTick(end);
    else source.once('end', end);

    finished(source, { readable: true, writable: false }, (/** @type {any} */ error) => {
      const life = findLife(source);
      const stillDelivers = error?.code === TOO_SOON && life?.reader?.isExhausted && !life.error;
      if (stillDelivers) source.once('end', this.report).once('error', this.report);
      else this.report(error);
    });
    return finished(sink, { readable: false, writable: true }, this.report);
  }

  /** @param {any} iterable @param {any} sink @param {boolean} ends */
  async pour(iterable, sink, ends) {
    /** @type {unknown} */
    let failure;
    let proceed = () => {};
    /** @param {unknown} [error] */
    const hear = error => {
      failure = error || failure;
      proceed();
    };
    const sinkIsReady = () =>
      new Promise((resolve, reject) => {
        proceed = () => (failure ? reject(failure) : resolve(undefined));
        if (failure) proceed();
      });

    this.owed++;
    sink.on('drain', hear);
    const unwatch = finished(sink, { readable: false }, hear);
    try {
      if (sink.writableNeedDrain) await sinkIsReady();
      for await (const chunk of iterable) if (!sink.write(chunk)) await sinkIsReady();
      if (ends) sink.end();
      if (ends) await sinkIsReady();
      this.report();
    } catch (error) {
      this.report(eitherError(failure, error));
    }
    unwatch();
    sink.off('drain', hear);
  }

  /** The stream that stands for a last stage that is a function.
   * @param {any} outcome what the function returned @param {boolean} ends */
  collect(outcome, ends) {
    const output = require('./stream_transform').PassThrough({ objectMode: true });
    /** @param {unknown} result */
    const succeed = result => {
      this.result = result;
      if (result !== undefined && result !== null) output.write(result);
      if (ends) output.end();
      host.nextTick(this.report);
    };
    /** @param {unknown} error */
    const fail = error => {
      output.destroy(error);
      host.nextTick(this.report, error);
    };
    if (typeof memberOf(outcome, 'then') === 'function') {
      this.owed++;
      outcome.then(succeed, fail);
    } else if (isAsyncIterable(outcome)) this.pour(outcome, output, ends);
    else host.unsupported('a last stage of a pipeline that gives no promise and no async iterable');
    this.releases.push(this.stopOnFailure(output, { readable: false, writable: true }));
    return output;
  }

  /** @param {any} input what the stage before gave; undefined for the first
   * @param {Function} stage @param {boolean} isLast @param {boolean} ends */
  call(input, stage, isLast, ends) {
    const options = { signal: this.controller.signal };
    const outcome = input === undefined ? stage(options) : stage(input, options);
    if (isLast) return this.collect(outcome, ends);
    if ((input === undefined ? isIterable : isAsyncIterable)(outcome)) return outcome;
    return host.unsupported('a stage of a pipeline that gives nothing to iterate over');
  }

  /** @param {any} input @param {any} stream @param {boolean} isLast @param {boolean} ends */
  join(input, stream, isLast, ends) {
    if (canRead(input)) {
      const unwatch = this.pipe(input, stream, ends);
      if (isLast && canStillRead(stream)) this.releases.push(unwatch);
    } else if (isIterable(input)) this.pour(input, stream, ends);
    else throw host.badArgument('a stage of the pipeline cannot be read');
  }

  /** @param {any[]} stages @param {boolean} endsLast */
  run(stages, endsLast) {
    if (stages.some(stage => typeof stage === 'function')) {
      this.controller = new (require('./abort').AbortController)();
    }
    /** @type {any} */
    let output;
    for (const [index, stage] of stages.entries()) {
      const isLast = index === stages.length - 1;
      const ends = endsLast || !isLast;
      if (typeof stage === 'function') {
        output = this.call(output, stage, isLast, ends);
        continue;
      }
      if (isStream(stage)) {
        expectOpen(stages[index + 1]);
        this.watch(stage, { readable: !isLast, writable: index > 0 }, ends);
        if (index > 0) this.join(output, stage, isLast, ends);
      } else if (index > 0 || !isIterable(stage)) host.unsupported('this stage of a pipeline');
      output = stage;
    }
    if (this.signal?.aborted || this.controller?.signal.aborted) host.nextTick(this.abort);
    return output;
  }
}

/** @param {unknown} stage */
function expectOpen(stage) {
  const isOver = memberOf(stage, 'closed') || memberOf(stage, 'destroyed');
  if (isOver && has('pipelineRejectsClosedStage')) throw streamError('ERR_STREAM_UNABLE_TO_PIPE');
}

/** @param {any[]} given the stages, or one array of them
 * @param {Function} callback @param {{signal?: unknown, end?: boolean}} [options] */
function startPipeline(given, callback, options) {
  needFunction(callback, 'streams[stream.length - 1]');
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw host.badArgument('a pipeline needs two stages');
  if (stages.slice(0, -1).some(isStandardOutput)) host.unsupported('reading from the output');
  const last = stages.at(-1);
  const sink = isStandardOutput(last) ? require('./stream_output').standInFor(last) : last;
  return new Pipeline(callback, options?.signal).run([...stages.slice(0, -1), sink], options?.end !== false);
}

module.exports = { startPipeline, isIterable };
