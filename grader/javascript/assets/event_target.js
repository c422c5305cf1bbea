// Event and EventTarget, on which signals and ports are built.
const host = require('../host');
const { knownOptions } = require('./checks');

/**
 * @typedef {object} Entry
 * @property {any} listener
 * @property {boolean} once
 * @property {boolean} wantsData it was added by a port's on(), and gets the message itself
 * @property {() => boolean} [isIdle] it stands for a property such as `onmessage`, which is null
 * @property {boolean} [removed]
 * @property {Entry} [next]
 */

/** @type {WeakMap<object, Map<string, Entry[]>>} */
const tables = new WeakMap();
/** @type {WeakSet<Event>} */
const stopped = new WeakSet();

/** @param {object} target @param {string} type */
function entriesOf(target, type) {
  const table = tables.get(target) ?? new Map();
  tables.set(target, table);
  if (!table.has(type)) table.set(type, []);
  return /** @type {Entry[]} */ (table.get(type));
}

/** The key of a method that hears how many listeners an event has, when that changes. */
const counted = Symbol('counted');

/** @param {any} target @param {string} type */
function recount(target, type) {
  target[counted]?.(type, entriesOf(target, type).filter(entry => !entry.isIdle?.()).length);
}

/** @param {any} target @param {string} type @param {Entry} entry */
function listen(target, type, entry) {
  const entries = entriesOf(target, type);
  if (Object(entry.listener) !== entry.listener) host.unsupported('a listener that is no function');
  if (entries.some(({ listener }) => listener === entry.listener)) return;
  if (entries.length > 0) entries[entries.length - 1].next = entry;
  entries.push(entry);
  recount(target, type);
}

/** @param {any} target @param {string} type @param {unknown} listener */
function unlisten(target, type, listener) {
  const entries = entriesOf(target, type);
  const index = entries.findIndex(entry => entry.listener === listener);
  if (index < 0) return;
  const [entry] = entries.splice(index, 1);
  entry.removed = true;
  if (index > 0) entries[index - 1].next = entry.next;
  recount(target, type);
}

/** What a listener throws does not reach the dispatcher.
 * @param {unknown} error */
function throwOnTick(error) {
  host.nextTick(() => {
    throw error;
  });
}

/** Unlike emit(), this follows the list as it changes, one entry ahead.
 * @param {object} target @param {Event} event @param {unknown} data */
function dispatch(target, event, data) {
  event.target = target;
  /** @type {Entry | undefined} */
  let next = entriesOf(target, event.type)[0];
  while (next && !stopped.has(event)) {
    const { listener, once, wantsData, removed } = /** @type {Entry} */ (next);
    next = next.next;
    if (removed) continue;
    if (once) unlisten(target, event.type, listener);
    try {
      const result =
        typeof listener === 'function'
          ? listener.call(target, wantsData ? data : event)
          : listener.handleEvent(event);
      if (typeof result?.then === 'function') result.then(undefined, throwOnTick);
    } catch (error) {
      throwOnTick(error);
    }
  }
}

/** Gives a class a property such as `onabort`, whose listener keeps its place when replaced.
 * @param {object} prototype @param {string} type */
function defineHandler(prototype, type) {
  /** @type {WeakMap<object, Function | null>} */
  const handlers = new WeakMap();
  Object.defineProperty(prototype, `on${type}`, {
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      const had = handlers.get(this);
      if (typeof handler !== 'function' && (handler !== null || had === undefined)) {
        host.unsupported(`setting on${type} to no function`);
      }
      /** @param {Event} event */
      const listener = event => handlers.get(this)?.call(this, event);
      handlers.set(this, handler);
      if (had === undefined)
        listen(this, type, {
          listener,
          once: false,
          wantsData: false,
          isIdle: () => !handlers.get(this),
        });
      else recount(this, type);
    },
  });
}

class Event {
  /** @type {object | null} */
  target = null;
  defaultPrevented = false;

  /** @param {string} type @param {unknown} [options] */
  constructor(type, options) {
    const { bubbles, cancelable } = knownOptions(options, 'Event', 'bubbles', 'cancelable');
    this.type = `${type}`;
    this.bubbles = Boolean(bubbles);
    this.cancelable = Boolean(cancelable);
  }

  preventDefault() {
    this.defaultPrevented = this.cancelable;
  }

  /** Node's targets have no parents. */
  stopPropagation() {}

  stopImmediatePropagation() {
    stopped.add(this);
  }
}
host.guard(Event.prototype, 'Event');

class CustomEvent extends Event {
  /** @param {string} type @param {unknown} [options] */
  constructor(type, options) {
    const { detail, ...rest } = /** @type {any} */ (options) ?? {};
    super(type, rest);
    this.detail = detail ?? null;
  }
}

class EventTarget {
  /** @param {string} type @param {unknown} listener @param {unknown} [options] */
  addEventListener(type, listener, options) {
    const { once } = knownOptions(options, 'addEventListener', 'once');
    if (entriesOf(this, `${type}`).length >= 10) {
      require('./warnings').refuseIfHeard('the many listeners of an EventTarget');
    }
    listen(this, `${type}`, { listener, once: Boolean(once), wantsData: false });
  }

  /** @param {string} type @param {unknown} listener */
  removeEventListener(type, listener) {
    unlisten(this, `${type}`, listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (!(event instanceof Event)) throw host.badArgument('that is no Event');
    dispatch(this, event, event);
    return !event.defaultPrevented;
  }

  get [Symbol.toStringTag]() {
    return 'EventTarget';
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    host.unsupported(`printing this ${this.constructor.name}`);
  }
}

module.exports = {
  Event,
  CustomEvent,
  EventTarget,
  entriesOf,
  listen,
  unlisten,
  dispatch,
  defineHandler,
  counted,
  throwOnTick,
};
