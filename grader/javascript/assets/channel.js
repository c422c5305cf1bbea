// MessageChannel and its ports.
const host = require('../host');
const {
  Event,
  EventTarget,
  listen,
  unlisten,
  dispatch,
  defineHandler,
  counted,
} = require('./event_target');

/** The key of the method by which a port gets its events. */
const hearing = Symbol('hearing');

class MessagePort extends EventTarget {
  /** @type {any} */
  #handle;
  #pack;
  /** @type {MessagePort} */
  #other = this;

  /**
   * @param {MessagePort} [other]
   * @param {{handle: object, pack: Function}} [remote] if the other is in another thread
   */
  constructor(other, remote) {
    super();
    this.#handle = remote?.handle ?? host.openPort(() => this[hearing]('close'));
    this.#pack = remote?.pack;
    if (other) {
      this.#other = other;
      other.#other = this;
      other.#handle.connect(this.#handle);
    }
  }

  /** @param {unknown} message @param {unknown} [transfer] */
  postMessage(message, transfer) {
    if (this.#pack) {
      this.#handle.post(this.#pack(message, transfer));
      return;
    }
    const data = require('./clone')(message, transfer);
    this.#handle.post(() => this.#other[hearing]('message', data));
  }

  /** @param {string} type @param {unknown} [data] */
  [hearing](type, data) {
    const event = new Event(type);
    if (type === 'message') dispatch(this, Object.assign(event, { data }), data);
    else dispatch(this, event, event);
  }

  /** @param {unknown} [listener] */
  close(listener) {
    if (typeof listener === 'function') this.once('close', listener);
    this.#handle.close();
  }

  start() {
    this.#handle.setStarted(true);
  }

  ref() {
    this.#handle.setRef(true);
  }

  unref() {
    this.#handle.setRef(false);
  }

  /** @param {string} type @param {unknown} listener */
  on(type, listener) {
    listen(this, type, { listener, once: false, wantsData: true });
    return this;
  }

  /** @param {string} type @param {unknown} listener */
  once(type, listener) {
    listen(this, type, { listener, once: true, wantsData: true });
    return this;
  }

  /** @param {string} type @param {unknown} listener */
  off(type, listener) {
    unlisten(this, type, listener);
    return this;
  }

  /** @param {string} type @param {number} count */
  [counted](type, count) {
    if (type === 'message' && count > 0 !== this.#isHeard) {
      this.#isHeard = count > 0;
      this.#handle.setRef(this.#isHeard);
      this.#handle.setStarted(this.#isHeard);
    }
  }

  #isHeard = false;
}
const { on, off } = MessagePort.prototype;
Object.assign(MessagePort.prototype, { addListener: on, removeListener: off });
defineHandler(MessagePort.prototype, 'message');
host.guard(MessagePort.prototype, 'MessagePort');

class MessageChannel {
  port1 = new MessagePort();
  port2 = new MessagePort(this.port1);
}

module.exports = { MessageChannel, MessagePort, hearing };
