// EventEmitter. It is a plain function, since old programs inherit from it by call().
const host = require('../host');
const { needFunction } = require('./checks');

/** @typedef {string | symbol} Name */
/** @typedef {Function & {listener?: Function}} Listener `listener` is what once() wraps */

/** A list is never changed, only replaced, so an emit walks a snapshot.
 * @type {WeakMap<object, Map<Name, Listener[]>>} */
const tables = new WeakMap();
/** @type {WeakMap<object, number>} */
const limits = new WeakMap();
/** @type {WeakSet<object>} Those that turn a listener's rejection into an `error` event. */
const capturing = new WeakSet();
/** @type {WeakSet<object>} Those that had no property when the constructor ran. */
const madeBare = new WeakSet();

const ERROR_MONITOR = Symbol('events.errorMonitor');
const ON_REJECTION = Symbol.for('nodejs.rejection');

/** @param {object} emitter @param {Name} name @returns {Listener[]} */
const listenersOf = (emitter, name) => tables.get(emitter)?.get(keyOf(name)) ?? [];
/** @param {unknown} name @returns {Name} */
const keyOf = name => (typeof name === 'symbol' ? name : String(name));
/** @param {Listener} listener */
const unwrapped = listener => listener.listener ?? listener;

/** @param {object} emitter @param {Name} name @param {Listener[]} listeners */
function store(emitter, name, listeners) {
  const table = tables.get(emitter) ?? new Map();
  tables.set(emitter, table);
  if (listeners.length > 0) table.set(keyOf(name), listeners);
  else table.delete(keyOf(name));
}

/** @param {any} emitter @param {Name} name @param {Listener} listener @param {boolean} inFront */
function add(emitter, name, listener, inFront) {
  needFunction(listener, 'listener');
  emitter[emitterParts.adding]?.(name);
  if (listenersOf(emitter, 'newListener').length > 0) {
    emitter.emit('newListener', name, unwrapped(listener));
  }
  const others = listenersOf(emitter, name);
  store(emitter, name, inFront ? [listener, ...others] : [...others, listener]);
  const limit = limits.get(emitter) ?? EventEmitter.defaultMaxListeners;
  if (limit > 0 && others.length >= limit) {
    require('./warnings').warnOfListeners(emitter, name, others.length + 1, limit);
  }
  return emitter;
}

/** @param {any} emitter @param {Name} name @param {Function} listener @returns {Listener} */
function onlyOnce(emitter, name, listener) {
  needFunction(listener, 'listener');
  let called = false;
  /** @param {unknown[]} values */
  const wrapper = (...values) => {
    if (called) return undefined;
    called = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, values);
  };
  wrapper.listener = listener;
  if (host.nodeMajor < 26) Object.defineProperty(wrapper, 'name', { value: 'bound onceWrapper' });
  return wrapper;
}

/** @param {unknown} reason */
function unheardError(reason) {
  if (reason instanceof Error) return reason;
  const message = `Unhandled error. (${require('./inspect').inspect(reason)})`;
  const error = require('./codes').coded(Error, 'ERR_UNHANDLED_ERROR', message);
  return Object.assign(error, { context: reason });
}

/** @param {any} emitter @param {unknown} reason @param {Name} name @param {unknown[]} values */
function passRejectionOn(emitter, reason, name, values) {
  if (typeof emitter[ON_REJECTION] === 'function') {
    emitter[ON_REJECTION](reason, name, ...values);
    return;
  }
  capturing.delete(emitter); // or an `error` listener that rejects would be called for ever
  try {
    emitter.emit('error', reason);
  } finally {
    capturing.add(emitter);
  }
}

/** @param {any} emitter @param {Name} name @param {unknown[]} values */
function emitNow(emitter, name, ...values) {
  if (name === 'error' && listenersOf(emitter, ERROR_MONITOR).length > 0) {
    emitter.emit(ERROR_MONITOR, ...values);
  }
  const listeners = listenersOf(emitter, name);
  if (name === 'error' && listeners.length === 0) throw unheardError(values[0]);
  for (const listener of listeners) {
    const result = listener.apply(emitter, values);
    if (result && capturing.has(emitter) && typeof result.then === 'function') {
      result.then(undefined, (/** @type {unknown} */ reason) => {
        host.nextTick(passRejectionOn, emitter, reason, name, values);
      });
    }
  }
  return listeners.length > 0;
}

/** @this {object} @param {any} [options] */
function EventEmitter(options) {
  if (options?.captureRejections) capturing.add(this);
  if (!host.hasKeys(this)) madeBare.add(this);
}
EventEmitter.errorMonitor = ERROR_MONITOR;
EventEmitter.captureRejectionSymbol = ON_REJECTION;
EventEmitter.defaultMaxListeners = 10;

/** @type {Record<Name, (this: any, ...values: any[]) => unknown>} */
const methods = {
  addListener(name, listener) {
    return add(this, name, listener, false);
  },
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  once(name, listener) {
    return this.on(name, onlyOnce(this, name, listener));
  },
  prependOnceListener(name, listener) {
    return this.prependListener(name, onlyOnce(this, name, listener));
  },
  removeListener(name, listener) {
    needFunction(listener, 'listener');
    const listeners = [...listenersOf(this, name)];
    const latest = listeners
      .map(each => [each, each.listener].includes(listener))
      .lastIndexOf(true);
    if (latest < 0) return this;
    const [removed] = listeners.splice(latest, 1);
    store(this, name, listeners);
    if (listenersOf(this, 'removeListener').length > 0) {
      this.emit('removeListener', name, listeners.length > 0 ? listener : unwrapped(removed));
    }
    return this;
  },
  removeAllListeners(...names) {
    const others = this.eventNames().filter(
      (/** @type {Name} */ name) => name !== 'removeListener',
    );
    for (const name of names.length > 0 ? [names[0]] : [...others, 'removeListener']) {
      for (const listener of [...listenersOf(this, name)].reverse()) {
        methods.removeListener.call(this, name, listener);
      }
    }
    return this;
  },
  emit(name, ...values) {
    const listeners = listenersOf(this, name);
    if (listeners.length === 0 || !host.defersListeners()) return emitNow(this, name, ...values);
    for (const listener of listeners) host.nextTick(() => listener.apply(this, values));
    return true;
  },
  listeners(name) {
    return listenersOf(this, name).map(unwrapped);
  },
  rawListeners(name) {
    return [...listenersOf(this, name)];
  },
  listenerCount(name, only) {
    return listenersOf(this, name).filter(each => !only || [each, each.listener].includes(only))
      .length;
  },
  eventNames() {
    const names = [...(tables.get(this)?.keys() ?? [])];
    return Reflect.ownKeys(Object.fromEntries(names.map(name => [name, true])));
  },
  setMaxListeners(limit) {
    if (typeof limit !== 'number' || !(limit >= 0)) host.unsupported('this limit on listeners');
    limits.set(this, limit);
    return this;
  },
  getMaxListeners() {
    return limits.get(this) ?? EventEmitter.defaultMaxListeners;
  },
};
Object.assign(EventEmitter.prototype, methods, {
  on: methods.addListener,
  off: methods.removeListener,
});
for (const name of ['_events', '_eventsCount', '_maxListeners']) {
  const refuse = () => host.unsupported(`EventEmitter.${name}`);
  Object.defineProperty(EventEmitter.prototype, name, { get: refuse, set: refuse });
}
Object.defineProperty(EventEmitter.prototype, 'toJSON', {
  value: () => host.unsupported('JSON.stringify of an EventEmitter'),
  writable: true,
});
Object.defineProperty(EventEmitter.prototype, Symbol.for('nodejs.util.inspect.custom'), {
  /** @this {object} */
  value() {
    return require('./emitter_view')(this, EventEmitter.prototype, {
      listeners: [...(tables.get(this) ?? [])],
      limit: limits.get(this),
      captures: madeBare.has(this) ? capturing.has(this) : undefined,
    });
  },
  writable: true,
});

const emitterParts = {
  /** @type {any} */
  EventEmitter,
  /** For the events of Node's own objects, which no wrong rule defers. */
  emitNow,
  /** The key of a method by which one of Node's own objects hears of a new listener. */
  adding: Symbol('adding'),
};
module.exports = emitterParts;
