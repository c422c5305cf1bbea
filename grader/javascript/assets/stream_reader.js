// The reading direction of a stream: when its source is asked, and when its events come.
const host = require('../host');
const { Chunks, asBuffer } = require('./stream_chunks');
const { sideSettings } = require('./stream_life');
const { streamError, badChunk } = require('./stream_errors');
const has = require('./stream_changes');

/** @typedef {InstanceType<import('./stream_life')['Life']>} Life */

const LARGEST_READ = 2 ** 30;

class Reader {
  /** @type {boolean | null} Null until somebody consumes or pauses the stream. */
  flowing = null;
  /** @type {'pause' | 'resume' | undefined} Which of the two was called last. */
  lastOrder;
  /** @type {InstanceType<import('./string_decoder')['StringDecoder']> | undefined} */
  decoder;
  /** @type {any[]} Kept by stream_pipe.js. */
  pipes = [];
  hadSeveralPipes = false;
  /** @type {Set<unknown>} The sinks that have paused the stream since its last chunk. */
  fullSinks = new Set();

  /** The source was asked, and has not pushed since. */
  isAsking = false;
  /** What is pushed before the first read, or from within _read(), is never emitted at once. */
  holdsPushes = true;
  /** The source has pushed null. */
  isExhausted = false;
  isDisabled = false;
  hasDataListener = false;
  hasReadableListener = false;
  /** Somebody found too little, and should hear when there is more. */
  owesNotice = false;
  /** The end came while nobody was there to hear of it. */
  owesEndNotice = false;
  dataShown = false;
  endShown = false;
  /** The ticks that are queued. A notice counts until somebody has acted on it. */
  due = { notice: false, readAhead: false, resume: false, end: false };

  /** @param {Life} life @param {Record<string, any>} options @param {'readable'} [side] */
  constructor(life, options, side) {
    const { objectMode, mark } = sideSettings(options, side);
    this.life = life;
    this.mark = mark;
    this.chunks = new Chunks(objectMode);
    this.defaultEncoding = options.defaultEncoding ?? 'utf8';
    if (options.encoding) this.decodeAs(options.encoding);
    if (side && options.readable === false)
      this.isDisabled = this.isExhausted = this.endShown = true;
  }

  start() {
    if (this.owesNotice) this.readAheadSoon();
  }

  /** @param {unknown} encoding */
  decodeAs(encoding) {
    const decoder = (this.decoder = new (require('./string_decoder').StringDecoder)(encoding));
    const held = this.chunks;
    if (held.areObjects && held.size > 0) host.unsupported('setEncoding on buffered objects');
    let text = held.items.map(chunk => decoder.write(chunk)).join('');
    if (this.isExhausted && has('lateDecoderEnds')) text += decoder.end();
    this.chunks = new Chunks(held.areObjects);
    if (text) this.chunks.add(text);
  }

  get hasRoom() {
    return !this.isExhausted && this.chunks.size < Math.max(this.mark, 1);
  }

  /* From the source */

  /** Text stays text only if the stream gives it out in the same encoding.
   * @param {any} chunk @param {unknown} encoding @returns {any} null if it is no chunk */
  normalized(chunk, encoding) {
    if (this.chunks.areObjects || chunk === undefined) return chunk;
    if (ArrayBuffer.isView(chunk)) return asBuffer(chunk);
    if (typeof chunk !== 'string') return null;
    encoding ||= this.defaultEncoding;
    if (encoding === this.decoder?.encoding) return chunk;
    return require('./buffer').Buffer.from(chunk, encoding);
  }

  /** @param {any} chunk */
  isNothing(chunk) {
    return !this.chunks.areObjects && !chunk?.length;
  }

  /** @param {unknown} given @param {unknown} encoding @returns {boolean} whether more is welcome */
  push(given, encoding) {
    if (given === null) return this.exhaust();
    let chunk = this.normalized(given, encoding);
    if (chunk === null) return this.reject(badChunk());
    if (!this.isNothing(chunk)) {
      if (this.isExhausted) return this.reject(streamError('ERR_STREAM_PUSH_AFTER_EOF'));
      if (this.life.isBroken) return false;
      if (this.decoder) chunk = this.decoder.write(chunk);
    }
    this.isAsking = false;
    if (!this.isNothing(chunk)) this.offer(chunk, false);
    this.readAheadSoon();
    return this.hasRoom;
  }

  /** @param {unknown} given @param {unknown} encoding */
  putBack(given, encoding) {
    if (given === null) return this.exhaust();
    const chunk = this.normalized(given, encoding);
    if (chunk === null) return this.reject(badChunk());
    if (this.isNothing(chunk)) return this.hasRoom;
    if (this.endShown) return this.reject(streamError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT'));
    if (this.life.isBroken) return false;
    if (this.decoder && typeof chunk !== 'string') host.unsupported('unshift of bytes before text');
    this.offer(chunk, true);
    this.readAheadSoon();
    return this.hasRoom;
  }

  /** @param {unknown} error */
  reject(error) {
    this.life.fail(error);
    return false;
  }

  /** @param {unknown} chunk @param {boolean} inFront */
  offer(chunk, inFront) {
    const isAwaited = this.flowing && this.hasDataListener && this.chunks.size === 0;
    if (isAwaited && !this.holdsPushes) {
      this.fullSinks.clear();
      return this.showData(chunk);
    }
    this.chunks.add(chunk, inFront);
    if (this.owesNotice) this.notifySoon();
  }

  exhaust() {
    this.isAsking = false;
    if (this.isExhausted) return false;
    const rest = this.decoder?.end();
    if (rest) this.chunks.add(rest);
    this.isExhausted = true;
    if (!this.holdsPushes) {
      this.owesNotice = false;
      this.due.notice = true;
      this.notify();
    } else if (has('quietEndWithoutConsumer') && !this.isWatched) this.owesEndNotice = true;
    else this.notifySoon();
    return false;
  }

  get isWatched() {
    return this.flowing || this.owesNotice || this.life.stream.listenerCount('readable') > 0;
  }

  ask() {
    const { life } = this;
    this.isAsking = this.holdsPushes = true;
    this.owesNotice ||= this.chunks.size === 0;
    try {
      life.stream._read(this.mark);
    } catch (error) {
      life.fail(error);
    }
    this.holdsPushes = false;
  }

  /** Fills the buffer up to the mark, for as long as the source answers at once. */
  readAheadSoon() {
    if (this.due.readAhead || !this.life.isReady) return;
    if (this.isAsking && has('noReadAheadWhileReading')) return;
    this.due.readAhead = true;
    host.nextTick(() => {
      for (let before = -1; before !== this.chunks.size; this.life.stream.read(0)) {
        before = this.chunks.size;
        const isHungry = before < this.mark || (this.flowing && before === 0);
        if (!isHungry || this.isAsking || this.isExhausted) break;
      }
      this.due.readAhead = false;
    });
  }

  /* To the consumer */

  /** How much a read of `wanted` gets now. NaN asks for whatever is there.
   * @param {number} wanted */
  available(wanted) {
    const { size, items, areObjects } = this.chunks;
    if (wanted <= 0 || size === 0) return 0;
    if (areObjects) return 1;
    if (Number.isNaN(wanted)) {
      return this.flowing || (!this.decoder && has('readTakesOneChunk')) ? items[0].length : size;
    }
    if (wanted <= size) return wanted;
    return this.isExhausted ? size : 0;
  }

  /** @param {number} wanted as for available(); 0 only stirs the source */
  read(wanted) {
    const { life } = this;
    if (wanted > LARGEST_READ) host.unsupported('a read of more than 1 GiB');
    if (wanted > this.mark) this.mark = 2 ** (32 - Math.clz32(wanted - 1));
    if (wanted !== 0) this.due.notice = this.owesEndNotice = false;

    if (this.isExhausted && this.chunks.size === 0) {
      this.endSoon();
      return null;
    }
    if (wanted === 0 && this.owesNotice && !this.hasRoom) {
      this.notifySoon();
      return null;
    }
    let amount = this.available(wanted);
    if (this.isExhausted && amount === 0) return null;

    const { size } = this.chunks;
    const runsLow = this.owesNotice || size === 0 || size - amount < this.mark;
    if (runsLow && !this.isAsking && !this.isExhausted && life.isReady && !life.isBroken) {
      this.ask();
      if (!this.isAsking) amount = this.available(wanted);
    }
    return this.handOut(Math.min(amount, this.chunks.size), wanted);
  }

  /** @param {number} amount @param {number} wanted */
  handOut(amount, wanted) {
    const chunk = amount > 0 ? this.chunks.take(amount) : null;
    if (amount > 0) this.fullSinks.clear();
    else this.owesNotice ||= this.chunks.size <= this.mark;
    if (this.chunks.size === 0) {
      if (!this.isExhausted) this.owesNotice = true;
      else if (amount !== wanted) this.endSoon();
    }
    if (amount > 0 && !this.life.errorShown && !this.life.closeShown) this.showData(chunk);
    return chunk;
  }

  /** @param {unknown} chunk */
  showData(chunk) {
    this.dataShown = true;
    this.life.emit('data', chunk);
  }

  notifySoon() {
    this.owesNotice = false;
    if (!this.due.notice) host.nextTick(() => this.notify());
    this.due.notice = true;
  }

  notify() {
    if (!this.life.isBroken && (this.chunks.size > 0 || this.isExhausted)) {
      this.life.emit('readable');
      this.due.notice = false;
    }
    this.owesNotice ||= !this.flowing && !this.isExhausted && this.chunks.size <= this.mark;
    this.flow();
  }

  flow() {
    let chunk;
    while (this.flowing && chunk !== null) chunk = this.life.stream.read();
  }

  endSoon() {
    if (this.endShown || (this.due.end && has('oneEndTick'))) return;
    this.due.end = true;
    host.nextTick(() => this.showEnd());
  }

  showEnd() {
    const { life } = this;
    const { stream } = life;
    this.due.end = false;
    if (this.endShown || life.error || life.closeShown || this.chunks.size > 0) return;
    this.endShown = true;
    life.emit('end');
    if (stream.allowHalfOpen !== false || !stream.writable) life.retireIfDone();
    else host.nextTick(() => stream.writable && stream.end());
  }

  /* Flowing or paused */

  get ignoresOrders() {
    return this.life.isDestroyed && has('destroyedIgnoresFlowControl');
  }

  pause() {
    if (this.ignoresOrders) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.life.emit('pause');
    }
    this.lastOrder = 'pause';
  }

  resume() {
    if (this.ignoresOrders) return;
    this.lastOrder = 'resume';
    if (this.flowing) return;
    this.flowing = !this.hasReadableListener;
    if (this.due.resume) return;
    this.due.resume = true;
    host.nextTick(() => {
      const { stream } = this.life;
      if (!this.isAsking) stream.read(0);
      this.due.resume = false;
      this.life.emit('resume');
      this.flow();
      if (this.flowing && !this.isAsking) stream.read(0);
    });
  }

  dataListenerAdded() {
    const { stream } = this.life;
    this.hasDataListener = true;
    this.hasReadableListener ||= stream.listenerCount('readable') > 0;
    if (this.flowing !== false) stream.resume();
  }

  readableListenerAdded() {
    if (this.endShown || this.hasReadableListener) return;
    this.hasReadableListener = this.owesNotice = true;
    this.flowing = this.due.notice = false;
    if (this.chunks.size > 0) return this.notifySoon();
    if (this.owesEndNotice) this.notifySoon();
    this.owesEndNotice = false;
    if (!this.isAsking) host.nextTick(() => this.life.stream.read(0));
  }

  readableListenerRemoved() {
    host.nextTick(() => {
      const { stream } = this.life;
      this.hasReadableListener = stream.listenerCount('readable') > 0;
      if (this.due.resume && this.lastOrder === 'resume') this.flowing = true;
      else if (this.hasDataListener) stream.resume();
      else if (!this.hasReadableListener) this.flowing = null;
    });
  }
}

module.exports = Reader;
