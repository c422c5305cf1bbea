// The classes of node:stream, over stream_reader.js and stream_writer.js. They are plain functions,
// since old programs inherit from them by call(). They have no guard, since programs keep their own
// members on streams; what they lack is refused by name.
const host = require('../host');
const { EventEmitter } = require('./emitter');
const { Life, lifeOf, findLife } = require('./stream_life');
const { streamError } = require('./stream_errors');

/** @typedef {Record<string, any>} Options */
/** @typedef {(error?: unknown, value?: unknown) => void} Callback */

/** @param {unknown} stream @returns {import('./stream_reader')} */
const readerOf = stream => /** @type {any} */ (lifeOf(stream).reader);
/** @param {unknown} stream @returns {import('./stream_writer')} */
const writerOf = stream => /** @type {any} */ (lifeOf(stream).writer);

/** @param {Function} child @param {Function} parent
 * @param {(Record<PropertyKey, any> & ThisType<any>)[]} memberSets */
function derive(child, parent, ...memberSets) {
  Object.setPrototypeOf(child, parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
  for (const members of memberSets) {
    Object.defineProperties(child.prototype, Object.getOwnPropertyDescriptors(members));
  }
}

/** @param {object} holder @param {string} owner @param {string} names */
function refuseMembers(holder, owner, names) {
  for (const name of names.split(' ')) {
    const get = () => host.unsupported(`${owner}.${name}`);
    /** A subclass may use the name for a member of its own.
     * @this {object} @param {unknown} value */
    function set(value) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    }
    Object.defineProperty(holder, name, { get, set });
  }
}

/** @param {any} stream @param {Options} options @param {string[]} hooks */
function adoptHooks(stream, options, hooks) {
  for (const hook of hooks) {
    if (typeof options[hook] === 'function') stream[`_${hook}`] = options[hook];
  }
}

/** @param {any} stream @param {Options} options @param {{reads?: true, writes?: true}} sides */
function setUp(stream, options, { reads, writes }) {
  if (findLife(stream)) host.unsupported('running two stream constructors on one object');
  const life = new Life(stream, options);
  if (reads) life.reader = new (require('./stream_reader'))(life, options, writes && 'readable');
  if (writes) life.writer = new (require('./stream_writer'))(life, options, reads && 'writable');
  adoptHooks(stream, options, ['construct', 'destroy']);
  adoptHooks(stream, options, [...(reads ? ['read'] : []), ...(writes ? WRITING_HOOKS : [])]);
  if (options.signal) require('./stream_finished').addAbortSignal(options.signal, stream);
  EventEmitter.call(stream, options);
  if (typeof stream._construct === 'function') life.construct();
}

const WRITING_HOOKS = ['write', 'writev', 'final'];

/** @param {string} method */
const missing = method => () => {
  throw streamError('ERR_METHOD_NOT_IMPLEMENTED', method);
};

/** @type {Record<PropertyKey, any> & ThisType<any>} */
const living = {
  /** @param {unknown} [error] @param {unknown} [done] */
  destroy(error, done) {
    lifeOf(this).destroy(error, done);
    return this;
  },
  /** @param {unknown} error @param {Callback} done */
  _destroy: (error, done) => done(error),
  get destroyed() {
    return lifeOf(this).isDestroyed;
  },
  set destroyed(value) {
    lifeOf(this).isDestroyed = Boolean(value);
  },
  get closed() {
    return lifeOf(this).isClosed;
  },
  get errored() {
    return lifeOf(this).error;
  },
};

/** @param {Record<string, (side: any, life: InstanceType<typeof Life>) => unknown>} getters
 * @param {(stream: unknown) => object} sideOf */
function views(getters, sideOf) {
  const members = {};
  for (const [name, view] of Object.entries(getters)) {
    Object.defineProperty(members, name, {
      get() {
        return view(sideOf(this), lifeOf(this));
      },
      set() {
        host.unsupported(`setting a stream's ${name}`);
      },
    });
  }
  return members;
}

const readingViews = views(
  {
    readable: (reader, life) => !life.isDestroyed && !life.errorShown && !reader.endShown,
    readableAborted: (reader, life) => life.isBroken && !reader.endShown,
    readableDidRead: reader => reader.dataShown,
    readableEncoding: reader => reader.decoder?.encoding ?? null,
    readableEnded: reader => reader.endShown,
    readableFlowing: reader => reader.flowing,
    readableHighWaterMark: reader => reader.mark,
    readableLength: reader => reader.chunks.size,
    readableObjectMode: reader => reader.chunks.areObjects,
  },
  readerOf,
);

const writingViews = views(
  {
    writable: (writer, life) => !writer.isEnding && !life.isBroken,
    writableAborted: (writer, life) => life.isBroken && !writer.isFinished,
    writableCorked: writer => writer.corks,
    writableEnded: writer => writer.isEnding,
    writableFinished: writer => writer.isFinished,
    writableHighWaterMark: writer => writer.mark,
    writableLength: writer => writer.size,
    writableNeedDrain: writer => writer.awaitsDrain,
    writableObjectMode: writer => writer.objectMode,
  },
  writerOf,
);

/** @type {Record<PropertyKey, ((this: any, ...values: any[]) => unknown)>} */
const reading = {
  _read: missing('_read()'),
  push(chunk, encoding) {
    return readerOf(this).push(chunk, encoding);
  },
  unshift(chunk, encoding) {
    return readerOf(this).putBack(chunk, encoding);
  },
  read(size) {
    return readerOf(this).read(Number.isInteger(size) ? size : Number.parseInt(size, 10));
  },
  setEncoding(encoding) {
    readerOf(this).decodeAs(encoding);
    return this;
  },
  pause() {
    readerOf(this).pause();
    return this;
  },
  resume() {
    readerOf(this).resume();
    return this;
  },
  isPaused() {
    const { lastOrder, flowing } = readerOf(this);
    return lastOrder === 'pause' || flowing === false;
  },
  pipe(sink, options) {
    require('./stream_pipe').pipe(readerOf(this), sink, options);
    return sink;
  },
  unpipe(sink) {
    require('./stream_pipe').unpipe(readerOf(this), sink);
    return this;
  },
  on(event, listener) {
    EventEmitter.prototype.on.call(this, event, listener);
    if (event === 'data') readerOf(this).dataListenerAdded();
    if (event === 'readable') readerOf(this).readableListenerAdded();
    return this;
  },
  off(event, listener) {
    EventEmitter.prototype.off.call(this, event, listener);
    if (event === 'data') readerOf(this).hasDataListener &&= this.listenerCount('data') > 0;
    if (event === 'readable') readerOf(this).readableListenerRemoved();
    return this;
  },
  removeAllListeners(...events) {
    EventEmitter.prototype.removeAllListeners.apply(this, events);
    if ((events[0] ?? 'readable') === 'readable') readerOf(this).readableListenerRemoved();
    return this;
  },
  iterator(options) {
    return require('./stream_iterator')(this, options);
  },
  [Symbol.asyncIterator]() {
    return require('./stream_iterator')(this);
  },
  async toArray(options) {
    require('./checks').knownOptions(options, 'toArray');
    const chunks = [];
    for await (const chunk of this) chunks.push(chunk);
    return chunks;
  },
};
Object.assign(reading, { addListener: reading.on, removeListener: reading.off });

/** @param {any} value @returns {Callback | undefined} */
const ifFunction = value => (typeof value === 'function' ? value : undefined);

/** @type {Record<PropertyKey, ((this: any, ...values: any[]) => unknown) | null>} */
const writing = {
  _write(chunk, encoding, done) {
    return this._writev ? this._writev([{ chunk, encoding }], done) : missing('_write()')();
  },
  _writev: null,
  write(chunk, encoding, callback) {
    if (ifFunction(encoding)) [encoding, callback] = [null, encoding];
    return writerOf(this).write(chunk, encoding, ifFunction(callback)) === true;
  },
  end(chunk, encoding, callback) {
    if (ifFunction(chunk)) [chunk, callback] = [null, chunk];
    else if (ifFunction(encoding)) [encoding, callback] = [null, encoding];
    writerOf(this).end(chunk, encoding, ifFunction(callback));
    return this;
  },
  cork() {
    writerOf(this).corks++;
  },
  uncork() {
    writerOf(this).uncork();
  },
  setDefaultEncoding(encoding) {
    writerOf(this).defaultEncoding = `${encoding}`.toLowerCase();
    return this;
  },
};

/** @this {any} @param {Options} [options] */
function Stream(options) {
  EventEmitter.call(this, options);
}
derive(Stream, EventEmitter, { pipe: () => host.unsupported('pipe() of a bare Stream') });
refuseMembers(Stream.prototype, 'Stream', '_readableState _writableState _undestroy');

/** @this {any} @param {Options} [options] @returns {any} */
function Readable(options) {
  if (!(this instanceof Readable)) return Reflect.construct(Readable, [options]);
  return setUp(this, options ?? {}, { reads: true });
}
derive(Readable, Stream, living, readingViews, reading);
refuseMembers(Readable, 'Readable', 'fromWeb toWeb wrap ReadableState');
refuseMembers(
  Readable.prototype,
  'Readable',
  'compose drop every filter find flatMap forEach map readableBuffer reduce some take wrap',
);
/** @param {unknown} iterable @param {Options} [options] */
Readable.from = (iterable, options) => require('./stream_from')(Readable, iterable, options);

/** @this {any} @param {Options} [options] @returns {any} */
function Writable(options) {
  if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
  return setUp(this, options ?? {}, { writes: true });
}
derive(Writable, Stream, living, writingViews, writing, {
  pipe() {
    lifeOf(this).fail(streamError('ERR_STREAM_CANNOT_PIPE'));
  },
});
refuseMembers(Writable, 'Writable', 'fromWeb toWeb WritableState');
refuseMembers(Writable.prototype, 'Writable', 'writableBuffer');
// A duplex stream counts as a Writable, though it inherits from Readable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @this {Function} @param {any} value */
  value(value) {
    const isDuplex = this === Writable && Boolean(findLife(value)?.writer);
    return isDuplex || Object.prototype.isPrototypeOf.call(this.prototype, value);
  },
});

/** @this {any} @param {Options} [options] @returns {any} */
function Duplex(options) {
  if (!(this instanceof Duplex)) return Reflect.construct(Duplex, [options]);
  Object.assign(this, { allowHalfOpen: options?.allowHalfOpen !== false });
  return setUp(this, options ?? {}, { reads: true, writes: true });
}
derive(Duplex, Readable, writingViews, writing);
refuseMembers(Duplex, 'Duplex', 'from');
refuseMembers(Duplex.prototype, 'Duplex', 'writableBuffer');

module.exports = { Stream, Readable, Writable, Duplex, derive, adoptHooks, refuseMembers };
