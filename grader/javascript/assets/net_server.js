// net.Server.
const host = require('../host');
const { coded, badType } = require('./codes');
const { EventEmitter } = require('./emitter');
const parts = require('./net_parts');
const { announce } = require('./stream_life');

const { LOOPBACK } = parts;
const FIRST_OPEN_PORT = 1024;
const USUAL_BACKLOG = 511;

class Server extends EventEmitter {
  /** @type {import('../host').Server | undefined} */
  #handle;
  #name = '::';
  #connections = 0;
  #hasRef = true;
  /** Counts the calls of listen() and close(), each of which cancels a listen() under way. */
  #calls = 0;

  /** @param {any} [options] @param {any} [listener] */
  constructor(options, listener) {
    super();
    if (typeof options === 'function') [options, listener] = [{}, options];
    if (typeof (options ?? {}) !== 'object') throw badType('options', 'of type object', options);
    parts.refuseOptions(options, 'net.Server', 'blockList');
    if (typeof listener === 'function') this.on('connection', listener);
    this.allowHalfOpen = options?.allowHalfOpen || false;
    this.pauseOnConnect = Boolean(options?.pauseOnConnect);
    this.noDelay = Boolean(options?.noDelay);
    this.highWaterMark = options?.highWaterMark;
    /** @type {number | undefined} */
    this.maxConnections = undefined;
  }

  /** @param {any[]} values */
  listen(...values) {
    const [options, callback] = parts.placeAndCallback(values);
    parts.refuseOptions(options, 'listen', 'path fd handle ipv6Only reusePort signal');
    if (options.backlog && options.backlog < USUAL_BACKLOG) host.unsupported('a short backlog');
    if (this.#handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    const port = parts.portNumber(options.port ?? 0, 'listening on');
    if (port > 0 && port < FIRST_OPEN_PORT) {
      host.refuse(`only some users may listen on port ${port}. Use 0, or a port above 1023`);
    }
    if (options.host) parts.needOwnHost(options.host, LOOPBACK, 'localhost', '0.0.0.0', '::');
    if (callback) this.once('listening', callback);
    const call = ++this.#calls;
    const bind = () => call === this.#calls && this.#bind(port, options.host || '::');
    if (!options.host) bind();
    else if (options.host !== 'localhost') host.nextTick(bind);
    else require('./dns').lookup(options.host, { family: 4 }, bind);
    return this;
  }

  #address() {
    return this.#name === 'localhost' ? host.either(LOOPBACK, '::1') : this.#name;
  }

  /** @param {number} port @param {string} name */
  #bind(port, name) {
    this.#name = name;
    this.#handle = host.openServer(port, (_, handle) => this.#accept(handle));
    if (this.#handle) {
      this.#handle.setRef(this.#hasRef);
      parts.listeners.set(this.#handle.localPort(), name);
      host.nextTick(() => this.#handle && announce(this, 'listening'));
      return;
    }
    const address = this.#address();
    const error = new Error(`listen EADDRINUSE: address already in use ${address}:${port}`);
    Object.assign(error, { code: 'EADDRINUSE', errno: -98, syscall: 'listen', address, port });
    host.nextTick(() => announce(this, 'error', error));
  }

  /** @param {import('../host').Socket} handle */
  #accept(handle) {
    if (this.#connections >= (this.maxConnections ?? Infinity)) {
      if (this.listenerCount('drop') > 0 || this.maxConnections === 0) {
        host.unsupported("the event 'drop', or a maxConnections of 0,");
      }
      handle.setListener(() => {});
      handle.close(false);
      return;
    }
    const { Socket } = require('./net_socket');
    const { allowHalfOpen, noDelay, highWaterMark } = this;
    const socket = new Socket({ allowHalfOpen, noDelay, highWaterMark });
    socket._adopt(handle, this.#name === '::' ? `::ffff:${LOOPBACK}` : LOOPBACK, () => {
      this.#connections--;
      this.#closeIfDrained();
    });
    if (this.pauseOnConnect) socket.pause();
    else socket.read(0);
    this.#connections++;
    socket.server = this;
    announce(this, 'connection', socket);
  }

  #closeIfDrained() {
    if (!this.#handle && this.#connections === 0) host.nextTick(() => announce(this, 'close'));
  }

  /** @param {unknown} [callback] */
  close(callback) {
    const handle = this.#handle;
    this.#calls++;
    if (typeof callback === 'function') {
      const fail = () => callback(coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', handle ? callback : fail);
    }
    this.#handle = undefined;
    parts.listeners.delete(handle?.localPort() ?? 0);
    handle?.close();
    this.#closeIfDrained();
    return this;
  }

  address() {
    if (!this.#handle) return null;
    const address = this.#address();
    const family = address.includes(':') ? 'IPv6' : 'IPv4';
    return { address, family, port: this.#handle.localPort() };
  }

  get listening() {
    return Boolean(this.#handle);
  }

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    host.nextTick(callback, null, this.#connections);
    return this;
  }

  ref() {
    this.#hasRef = true;
    this.#handle?.setRef(true);
    return this;
  }

  unref() {
    this.#hasRef = false;
    this.#handle?.setRef(false);
    return this;
  }
}
parts.lack(Server, 'net.Server', '_handle _connections _connectionKey');

module.exports = { Server };
