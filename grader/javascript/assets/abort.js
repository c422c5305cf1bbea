// AbortController and AbortSignal.
const host = require('../host');
const { Event, EventTarget, dispatch, defineHandler, entriesOf } = require('./event_target');

/** @param {string} name @param {string} message */
const domException = (name, message) => new (require('./codes').DOMException)(message, name);
const defaultReason = () => domException('AbortError', 'This operation was aborted');

class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';
}

/** What a call rejects with when its signal aborts it.
 * @param {{reason: unknown}} [signal] */
function abortError(signal) {
  return new AbortError('The operation was aborted', signal && { cause: signal.reason });
}

/** @type {WeakMap<AbortSignal, AbortSignal[]>} What any() made from a signal, however indirectly. */
const followers = new WeakMap();
/** @type {WeakMap<AbortSignal, AbortSignal[]>} The reverse. */
const leaders = new WeakMap();
/** @type {WeakSet<AbortSignal>} Followers that had no listener when they were aborted. */
const unheard = new WeakSet();

/** @type {WeakMap<AbortSignal, unknown>} Of those that are aborted. */
const reasons = new WeakMap();

/** The follower to abort along with a signal. Releases of Node differ on the order of several, and
 * on the reason of one that nothing listened to while two of its leaders were aborted.
 * @param {AbortSignal} signal @returns {AbortSignal | undefined} */
function followerOf(signal) {
  const all = followers.get(signal) ?? [];
  if (all.some(each => unheard.has(each))) {
    host.unsupported('aborting two sources of an AbortSignal.any that has no listener');
  }
  const [follower, another] = all.filter(each => !each.aborted);
  if (another) host.unsupported('aborting several signals of AbortSignal.any at once');
  if (follower && entriesOf(follower, 'abort').length === 0) unheard.add(follower);
  return follower;
}

/** @param {AbortSignal} signal @param {unknown} reason */
function abort(signal, reason = defaultReason()) {
  if (signal.aborted) return signal;
  const follower = followerOf(signal);
  const atOnce = follower && host.marksFollowersFirst;
  reasons.set(signal, reason);
  if (atOnce) reasons.set(follower, reason);
  dispatch(signal, new Event('abort'), undefined);
  if (atOnce) dispatch(follower, new Event('abort'), undefined);
  else if (follower) abort(follower, reason);
  return signal;
}

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');

/** @param {object} object @param {object} fields
 * @param {number} levelsLeft @param {{depth: number}} options */
function shown(object, fields, levelsLeft, { depth }) {
  const { name } = object.constructor;
  if (levelsLeft < 0) host.unsupported(`printing an ${name} this deep inside a value`);
  return `${name} ${require('./inspect').inspect(fields, { depth: depth - 1 })}`;
}

class AbortSignal extends EventTarget {
  get aborted() {
    return reasons.has(this);
  }

  get reason() {
    return reasons.get(this);
  }

  get [Symbol.toStringTag]() {
    return 'AbortSignal';
  }

  /** @param {number} levelsLeft @param {{depth: number}} options */
  [CUSTOM](levelsLeft, options) {
    return shown(this, { aborted: this.aborted }, levelsLeft, options);
  }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason) {
    return abort(new AbortSignal(), reason);
  }

  /** @param {number} delay */
  static timeout(delay) {
    if (!Number.isInteger(delay) || delay < 0)
      host.unsupported('this delay of AbortSignal.timeout');
    const signal = new AbortSignal();
    const reason = domException('TimeoutError', 'The operation was aborted due to timeout');
    host.setTimeout(abort, delay, signal, reason).unref();
    return signal;
  }

  /** @param {AbortSignal[]} signals */
  static any(signals) {
    if (!Array.isArray(signals) || !signals.every(each => each instanceof AbortSignal)) {
      host.unsupported('AbortSignal.any of anything but an array of signals');
    }
    const signal = new AbortSignal();
    const early = signals.find(each => each.aborted);
    if (early) return abort(signal, early.reason);
    const sources = [...new Set(signals.flatMap(each => leaders.get(each) ?? each))];
    leaders.set(signal, sources);
    for (const source of sources) followers.set(source, [...(followers.get(source) ?? []), signal]);
    return signal;
  }
}
defineHandler(AbortSignal.prototype, 'abort');

class AbortController {
  #signal = new AbortSignal();

  get signal() {
    return this.#signal;
  }

  get [Symbol.toStringTag]() {
    return 'AbortController';
  }

  /** @param {number} levelsLeft @param {{depth: number}} options */
  [CUSTOM](levelsLeft, options) {
    return shown(this, { signal: this.signal }, levelsLeft, options);
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    abort(this.signal, reason);
  }
}

module.exports = { AbortController, AbortSignal, abortError };
