// The writing direction of a stream: one write at a time, then their callbacks, drain and finish.
const host = require('../host');
const { asBuffer } = require('./stream_chunks');
const { sideSettings } = require('./stream_life');
const { streamError, badChunk } = require('./stream_errors');

/**
 * @typedef {InstanceType<import('./stream_life')['Life']>} Life
 * @typedef {(error?: unknown) => void} Callback
 * @typedef {{chunk: any, encoding: unknown, size: number, callback?: Callback}} Write
 */

/** Node's has a callback too, of no use to a sink.
 * @param {Write} write */
const shownToSink = ({ chunk, encoding }) => host.guard({ chunk, encoding }, 'a chunk of writev');

class Writer {
  /** @type {Write[]} Those that have not begun. */
  waiting = [];
  /** @type {Pick<Write, 'size' | 'callback'> | undefined} The one that the sink works on. */
  current;
  /** Of all that waits or is being written. */
  size = 0;
  /** Writes and final steps that have not been reported. `finish` waits for them. */
  unreported = 0;
  corks = 0;
  /** The sink's own code is on the stack, so its answer is reported on a tick. */
  isInSink = false;
  isFeeding = false;
  owesDrain = false;
  isReportDue = false;
  /** @type {{callback: Callback, count: number} | undefined} The last report that was queued. */
  lastReport;

  isDisabled = false;
  isEnding = false;
  /** The first end() has returned. */
  isEnded = false;
  /** @type {'ahead' | 'running' | 'done'} */
  finalStep = 'ahead';
  isFinished = false;
  /** @type {Callback[]} Given to end(). */
  endCallbacks = [];

  /** @param {Life} life @param {Record<string, any>} options @param {'writable'} [side] */
  constructor(life, options, side) {
    const { objectMode, mark } = sideSettings(options, side);
    this.life = life;
    this.objectMode = objectMode;
    this.mark = mark;
    this.encodesText = options.decodeStrings !== false;
    this.defaultEncoding = options.defaultEncoding ?? 'utf8';
    if (side && options.writable === false) {
      this.isDisabled = this.isEnding = this.isEnded = this.isFinished = true;
    }
  }

  start() {
    if (!this.current) this.feed();
    this.finishIfDone(false);
  }

  /** @param {any} chunk @param {unknown} encoding @returns {Write} */
  prepare(chunk, encoding) {
    if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES');
    if (this.objectMode) return { chunk, encoding, size: 1 };
    encoding ||= this.defaultEncoding;
    if (typeof chunk === 'string') {
      if (!this.encodesText) return { chunk, encoding, size: chunk.length };
      chunk = require('./buffer').Buffer.from(chunk, encoding);
    }
    if (!ArrayBuffer.isView(chunk)) throw badChunk();
    return { chunk: asBuffer(chunk), encoding: 'buffer', size: chunk.byteLength };
  }

  /** @param {unknown} chunk @param {unknown} encoding @param {Callback} [callback]
   * @returns {boolean | Error} whether more is welcome, or why this was not */
  write(chunk, encoding, callback) {
    const { life } = this;
    const write = { ...this.prepare(chunk, encoding), callback };
    if (this.isEnding || life.isDestroyed) {
      const code = this.isEnding ? 'ERR_STREAM_WRITE_AFTER_END' : 'ERR_STREAM_DESTROYED';
      const error = streamError(code, 'write');
      host.nextTick(() => callback?.(error));
      life.fail(error, true);
      return error;
    }
    this.unreported++;
    this.size += write.size;
    if (this.current || this.corks > 0 || life.error || !life.isReady) this.waiting.push(write);
    else this.begin([write]);
    const hasRoom = this.size < Math.max(this.mark, 1);
    this.owesDrain ||= !hasRoom;
    return hasRoom && !life.isBroken;
  }

  /** Hands the sink one write, or several for its _writev().
   * @param {Write[]} writes */
  begin(writes) {
    const { stream, isDestroyed } = this.life;
    const [first] = writes;
    /** @type {Callback} */
    const answer = error => this.answered(error);
    this.current = writes.length === 1 ? first : this.merged(writes);
    this.isInSink = true;
    if (isDestroyed) answer(streamError('ERR_STREAM_DESTROYED', 'write'));
    else if (writes.length === 1) stream._write(first.chunk, first.encoding, answer);
    else stream._writev(writes.map(shownToSink), answer);
    this.isInSink = false;
  }

  /** @param {Write[]} writes @returns {Pick<Write, 'size' | 'callback'>} */
  merged(writes) {
    this.unreported -= writes.length - 1;
    const callbacks = writes.flatMap(write => write.callback ?? []);
    /** @type {Callback} */
    const callback = error => callbacks.forEach(each => each(error));
    return { size: this.size, callback: callbacks.length > 0 ? callback : undefined };
  }

  /** Begins the waiting writes, for as long as the sink answers at once. */
  feed() {
    const { life, waiting } = this;
    if (this.isFeeding || this.corks > 0 || life.isDestroyed || !life.isReady) return;
    this.isFeeding = true;
    if (waiting.length > 1 && life.stream._writev) this.begin(waiting.splice(0));
    else while (waiting.length > 0 && !this.current) this.begin(waiting.splice(0, 1));
    this.isFeeding = false;
  }

  uncork() {
    if (this.corks === 0) return;
    this.corks--;
    if (!this.current) this.feed();
  }

  /** @param {unknown} error */
  answered(error) {
    const { life, current, isInSink } = this;
    if (!current) return life.fail(streamError('ERR_MULTIPLE_CALLBACK'));
    this.current = undefined;
    this.size -= current.size;
    if (error) {
      life.error ||= error;
      const report = () => this.reportFailure(error, current.callback);
      return isInSink ? host.nextTick(report) : report();
    }
    this.feed();
    if (isInSink) this.reportSoon(current.callback);
    else this.report(current.callback, 1);
  }

  /** Writes in a row with the same callback share a tick. Bytes with none may need no tick.
   * @param {Callback} [callback] */
  reportSoon(callback) {
    if (!callback) {
      const needsTick = this.objectMode || (this.owesDrain && this.size === 0);
      if (this.isReportDue || !needsTick) return this.settle();
      host.nextTick(() => this.report(undefined, 1));
    } else if (this.lastReport?.callback === callback) {
      this.lastReport.count++;
      return;
    } else {
      const report = (this.lastReport = { callback, count: 1 });
      host.nextTick(() => {
        this.lastReport = undefined;
        this.report(callback, report.count);
      });
    }
    this.isReportDue = true;
  }

  settle() {
    this.unreported--;
    if (!this.isFeeding) this.finishIfDone(true);
  }

  /** @param {Callback | undefined} callback @param {number} count */
  report(callback, count) {
    const { life } = this;
    this.isReportDue = false;
    if (this.awaitsDrain && this.size === 0) {
      this.owesDrain = false;
      life.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.unreported--;
      callback?.(null);
    }
    if (life.isDestroyed) this.abandon();
    this.finishIfDone(true);
  }

  get awaitsDrain() {
    return this.owesDrain && !this.isEnding && !this.life.isDestroyed;
  }

  /** @param {unknown} error @param {Callback} [callback] */
  reportFailure(error, callback) {
    this.unreported--;
    callback?.(error);
    this.abandon();
    this.life.fail(error);
  }

  abandonSoon() {
    if (this.waiting.length + this.endCallbacks.length > 0) host.nextTick(() => this.abandon());
  }

  /** Tells all who wait that their turn will not come. */
  abandon() {
    if (this.current) return;
    /** @param {string} call */
    const reason = call => this.life.error ?? streamError('ERR_STREAM_DESTROYED', call);
    for (const { size, callback } of this.waiting.splice(0)) {
      this.size -= size;
      callback?.(reason('write'));
    }
    if (this.endCallbacks.length > 0) this.answerEnd(reason('end'));
  }

  /* Ending */

  /** @param {unknown} chunk @param {unknown} encoding @param {Callback} [callback] */
  end(chunk, encoding, callback) {
    const { life } = this;
    const written = chunk !== undefined && chunk !== null && this.write(chunk, encoding);
    if (this.corks > 0) {
      this.corks = 1;
      life.stream.uncork();
    }
    const error = (written instanceof Error ? written : this.beginEnding()) ?? life.error;
    if (!callback) return;
    if (error || this.isFinished) host.nextTick(callback, error);
    else this.endCallbacks.push(callback);
  }

  /** @returns {Error | undefined} why it is too late */
  beginEnding() {
    if (!this.isEnding && !this.life.error) {
      this.isEnding = true;
      this.finishIfDone(true);
      this.isEnded = true;
      return undefined;
    }
    if (this.isFinished) return streamError('ERR_STREAM_ALREADY_FINISHED', 'end');
    return this.life.isDestroyed ? streamError('ERR_STREAM_DESTROYED', 'end') : undefined;
  }

  /** @param {unknown} error */
  answerEnd(error) {
    for (const callback of this.endCallbacks.splice(0)) callback(error);
  }

  get canFinish() {
    const { life } = this;
    const isIdle = !this.current && this.waiting.length === 0 && this.size === 0;
    return this.isEnding && !this.isFinished && isIdle && life.isReady && !life.isBroken;
  }

  /** @param {boolean} later */
  finishIfDone(later) {
    if (!this.canFinish) return;
    if (this.finalStep === 'ahead') this.runFinalStep();
    if (this.unreported > 0) return;
    this.unreported++;
    const finish = () => (this.canFinish ? this.finish() : void this.unreported--);
    if (later) host.nextTick(finish);
    else finish();
  }

  runFinalStep() {
    const { stream } = this.life;
    if (typeof stream._final !== 'function') return this.finalStepDone();
    /** @type {Callback} */
    const answer = error => this.finalAnswered(error);
    this.finalStep = 'running';
    this.unreported++;
    this.isInSink = true;
    try {
      stream._final(answer);
    } catch (error) {
      answer(error);
    }
    this.isInSink = false;
  }

  /** @param {unknown} error */
  finalAnswered(error) {
    const { life } = this;
    if (this.finalStep === 'done') return life.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'));
    this.unreported--;
    if (error) {
      this.answerEnd(error);
      life.fail(error, this.isInSink);
    } else if (this.canFinish) {
      this.finalStepDone();
      this.unreported++;
      host.nextTick(() => this.finish());
    }
  }

  finalStepDone() {
    this.finalStep = 'done';
    this.life.emit('prefinish');
  }

  finish() {
    this.unreported--;
    this.isFinished = true;
    this.answerEnd(null);
    this.life.emit('finish');
    this.life.retireIfDone();
  }
}

module.exports = Writer;
