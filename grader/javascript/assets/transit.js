// Values on their way to another thread, as text: Node's structured clone, cut in two.
// A value is itself in JSON, or else an array of its kind and its parts.
const host = require('../host');

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
const ERRORS = 'TypeError RangeError SyntaxError ReferenceError EvalError URIError'.split(' ');
/** @type {Record<string, any>} */
const globals = globalThis;

/** @param {object} value */
const tagOf = value => Object.prototype.toString.call(value).slice('[object '.length, -1);

/** Node's own objects keep their state where no copy of ours would find it.
 * @param {object | null} link @returns {boolean} */
const isNodes = link =>
  link !== null && (host.guardedAs(link) !== undefined || isNodes(Object.getPrototypeOf(link)));

class Packer {
  /** @type {Map<object, number>} */
  #seen = new Map();

  /** @param {any} value @returns {unknown} */
  put(value) {
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (value === undefined) return ['undefined'];
    if (typeof value === 'bigint') return ['bigint', `${value}`];
    if (typeof value === 'number') return ['number', Object.is(value, -0) ? '-0' : `${value}`];
    if (typeof value !== 'object') host.unsupported(`sending a ${typeof value} to another thread`);
    if (host.isProxy(value)) host.unsupported('sending a Proxy to another thread');
    if (this.#seen.has(value)) return ['again', this.#seen.get(value)];
    this.#seen.set(value, this.#seen.size);
    return this.#putObject(value);
  }

  /** @param {any} value */
  #putObject(value) {
    const tag = tagOf(value);
    if (tag === 'Array') return [tag, value.length, this.#putFields(value)];
    if (tag === 'Date') return [tag, this.put(value.getTime())];
    if (tag === 'RegExp') return [tag, value.source, value.flags];
    if (tag === 'Map' || tag === 'Set') return [tag, [...value].map(each => this.put(each))];
    if (tag === 'ArrayBuffer') return [tag, [...new Uint8Array(value)]];
    if (ArrayBuffer.isView(value) && tag !== 'DataView') {
      const { buffer, byteOffset, length } = /** @type {Uint8Array} */ (value);
      return ['view', tag, this.put(buffer), byteOffset, length];
    }
    if (tag === 'Error') {
      return this.#putError(value, ERRORS.includes(value.name) ? value.name : 'Error', {});
    }
    if (tag !== 'Object' || isNodes(value)) {
      host.unsupported(`sending this ${tag} to another thread`);
    }
    return [tag, this.#putFields(value)];
  }

  /** @param {Record<string, unknown>} value */
  #putFields(value) {
    return Object.keys(value).map(key => [key, this.put(value[key])]);
  }

  /** @param {Error} error @param {string} type @param {any} fields @param {string} [name] */
  #putError(error, type, fields, name) {
    const cause = Object.hasOwn(error, 'cause') ? { cause: error.cause } : {};
    const facts = { type, name, message: `${error.message}`, heading: `${error}` };
    return ['Error', facts, this.#putFields(cause), this.#putFields(fields)];
  }

  /** An uncaught error keeps more than one in a message does: its name and its own fields.
   * @param {any} thrown */
  putThrown(thrown) {
    if (!(thrown instanceof Error)) return this.put(thrown);
    this.#seen.set(thrown, 0);
    const type = ERRORS.find(name => thrown instanceof globals[name]) ?? 'Error';
    return this.#putError(thrown, type, thrown, `${thrown.name}`);
  }
}

/** @param {object} object @param {string | symbol} key @param {unknown} value */
function define(object, key, value, enumerable = false) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

/** @param {{type: string, name?: string, message: string, heading: string}} facts */
function errorOf({ type, name, message, heading }) {
  const error = new globals[type](message);
  if (name !== undefined && name !== type) define(error, 'name', name);
  const { setStack, withFrames } = require('./stacks');
  const isOdd = heading !== `${error}`;
  if (isOdd) setStack(error, withFrames(heading));
  if (isOdd || (name !== undefined && (name !== 'Error' || type !== 'Error'))) {
    define(error, INSPECT, () =>
      host.refuse('releases of Node differ in how they print this error. Print its message'),
    );
  }
  return error;
}

/** @param {string} text @returns {any} */
function unpack(text) {
  /** @type {unknown[]} */
  const seen = [];
  /** @template T @param {T} object */
  const note = object => (seen.push(object), object);
  /** @param {object} object @param {[string, unknown][]} fields */
  function fill(object, fields, enumerable = true) {
    for (const [key, field] of fields) define(object, key, take(field), enumerable);
    return object;
  }

  /** @type {Record<string, (...parts: any[]) => unknown>} */
  const makers = {
    undefined: () => undefined,
    bigint: BigInt,
    number: Number,
    again: index => seen[index],
    Object: fields => fill(note({}), fields),
    Array: (length, fields) => fill(note(new Array(length)), fields),
    Date: time => note(new Date(take(time))),
    RegExp: (source, flags) => note(new RegExp(source, flags)),
    ArrayBuffer: bytes => note(new Uint8Array(bytes).buffer),
    Error: (facts, cause, fields) => fill(fill(note(errorOf(facts)), cause, false), fields),
    Map(entries) {
      const map = note(new Map());
      for (const [key, value] of entries.map(take)) map.set(key, value);
      return map;
    },
    Set(members) {
      const set = note(new Set());
      for (const member of members) set.add(take(member));
      return set;
    },
    view(type, buffer, offset, length) {
      const index = seen.push(undefined) - 1;
      return (seen[index] = new globals[type](take(buffer), offset, length));
    },
  };
  /** @param {any} packed @returns {any} */
  function take(packed) {
    return Array.isArray(packed) ? makers[packed[0]](...packed.slice(1)) : packed;
  }
  return take(JSON.parse(text));
}

/** @param {unknown} value @param {unknown} [transfer] */
function pack(value, transfer) {
  if (transfer !== undefined) host.unsupported('transferring objects');
  return JSON.stringify(new Packer().put(value));
}

/** @param {unknown} thrown */
const packThrown = thrown => JSON.stringify(new Packer().putThrown(thrown));

module.exports = { pack, packThrown, unpack };
