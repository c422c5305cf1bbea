// net.Socket: a Duplex over one of the runtime's sockets.
const host = require('../host');
const { Buffer } = /** @type {any} */ (require('./buffer'));
const { coded } = require('./codes');
const parts = require('./net_parts');
const Duplex = /** @type {any} */ (require('./stream').Duplex);
const { announce } = require('./stream_life');

const { LOOPBACK, systemError } = parts;

/** @typedef {(error?: Error | null) => void} Done */
/** @typedef {{address?: string, family?: string, port?: number}} Place */

/** @param {import('../host').Failure} failure @param {number} port @param {string} address */
const connectError = (failure, port, address) =>
  Object.assign(systemError(failure, 'connect', ` ${address}:${port}`), { address, port });

class Socket extends Duplex {
  /** @type {import('../host').Socket | undefined} */
  #handle;
  /** @type {any} */
  #timer;
  /** @type {((bytes?: Uint8Array) => boolean) | undefined} */
  #reader;
  /** @type {(() => void) | undefined} */
  #onDestroyed;
  /** As this end sees both. It is undefined until there is a connection.
   * @type {string | undefined} */
  #address;
  /** @type {Place | undefined} */
  #peer;
  #isByName = false;
  #hasRef = true;
  #noDelay = false;
  #resets = false;
  #sawEnd = false;
  #hadError = false;
  #bytesSent = 0;
  /** @type {Done} */
  #onShutDown = () => {};

  /** @param {any} [options] */
  constructor(options = {}) {
    parts.refuseOptions(options, 'net.Socket', 'fd handle onread objectMode blockList');
    const { allowHalfOpen = false, highWaterMark, signal } = options;
    super({ allowHalfOpen: Boolean(allowHalfOpen), emitClose: false, highWaterMark, signal });
    this.connecting = false;
    this.bytesRead = 0;
    /** @type {any} */
    this.server = null;
    this.#noDelay = Boolean(options.noDelay);
    this.on('end', () => (this.#sawEnd = !this.allowHalfOpen));
  }

  /**
   * @param {import('../host').Socket} handle @param {string} address
   * @param {() => void} onDestroyed
   */
  _adopt(handle, address, onDestroyed) {
    this.#attach(handle);
    this.#address = address;
    this.#onDestroyed = onDestroyed;
    handle.setNoDelay(this.#noDelay);
  }

  /**
   * Hands what arrives to `reader`, not to the stream. While that returns true, it is called again
   * after a drain.
   * @param {(bytes?: Uint8Array) => boolean} reader
   */
  _divert(reader) {
    this.#reader = reader;
    this.on('pause', () => this.#handle?.setReading(false));
    this.on('resume', () => this.#handle?.setReading(!this.isPaused() && !this.readableEnded));
    this.resume();
  }

  /** @param {import('../host').Socket} handle */
  #attach(handle) {
    this.#handle = handle;
    handle.setRef(this.#hasRef);
    handle.setListener((event, detail) => {
      if (event === 'connected') this.#connected(detail);
      else if (event === 'data') this.#received(Buffer.from(detail));
      else if (event === 'more') this.#reader?.() && handle.askForMore();
      else if (event === 'end') this.#ended(detail);
      else if (event === 'shutDown') this.#onShutDown();
      else announce(this, 'close', this.#hadError);
    });
  }

  /** @param {any[]} values */
  connect(...values) {
    const [options, callback] = parts.placeAndCallback(values);
    parts.refuseOptions(options, 'connect', 'path localAddress localPort lookup');
    if (options.family === 6) host.unsupported('IPv6');
    if (this.#handle || this.destroyed) host.unsupported('connecting a socket a second time');
    const port = parts.portNumber(options.port, 'connecting to');
    const name = options.host || 'localhost';
    parts.needOwnHost(name, LOOPBACK, 'localhost');
    if (callback) this.once('connect', callback);
    this.#attach(host.openSocket());
    this.#noteActivity();
    this.connecting = true;
    this.#isByName = name === 'localhost' && options.family !== 4;
    if (name === LOOPBACK) host.nextTick(() => this.#call(port, name));
    else require('./dns').lookup(name, { family: 4 }, () => this.#call(port, name));
    return this;
  }

  /** @param {number} port @param {string} name */
  #call(port, name) {
    if (!this.connecting || !this.#handle) return;
    const events = ['connectionAttempt', 'connectionAttemptFailed'];
    for (const event of name === LOOPBACK ? events : ['lookup', ...events]) {
      if (this.listenerCount(event) > 0) host.unsupported(`the event '${event}' of a socket`);
    }
    if (!this.#isByName && parts.listeners.get(port) === 'localhost') {
      host.refuse(
        `'localhost' is not ${LOOPBACK} on every machine. Give the server and its client one host`,
      );
    }
    this.#handle.connect(port);
    if (this.#isByName) parts.callersByName.add(this.#handle.localPort());
  }

  /** @param {import('../host').Failure} [failure] */
  #connected(failure) {
    const port = this.#handle?.remotePort() ?? 0;
    this.connecting = false;
    if (failure) {
      /** @type {Error} */
      const error = connectError(failure, port, LOOPBACK);
      // Where "localhost" has two addresses, Node tries both.
      const both = () => {
        const errors = [connectError(failure, port, '::1'), error];
        return Object.assign(new AggregateError(errors), { code: failure.code });
      };
      this.destroy(this.#isByName ? host.either(error, both()) : error);
      return;
    }
    this.#address = LOOPBACK;
    this.#noteActivity();
    this.#handle?.setNoDelay(this.#noDelay);
    announce(this, 'connect');
    announce(this, 'ready');
    if (!this.isPaused()) this.read(0);
  }

  #noteActivity() {
    if (this.#timer?.refresh()) host.disownTimer();
  }

  /** @param {Uint8Array} bytes */
  #received(bytes) {
    const handle = this.#handle;
    this.#noteActivity();
    this.bytesRead += bytes.length;
    if (!this.#reader) {
      if (!this.push(bytes)) handle?.setReading(false);
    } else if (this.listenerCount('data') + this.listenerCount('readable') > 0) {
      host.unsupported("reading the socket of an HTTP server's connection");
    } else if (this.#reader(bytes)) {
      handle?.askForMore();
    }
  }

  /** @param {import('../host').Failure} [failure] */
  #ended(failure) {
    this.#noteActivity();
    if (failure) {
      this.destroy(systemError(failure, 'read'));
    } else {
      this.push(null);
      this.read(0);
    }
  }

  _read() {
    if (this.connecting || !this.#handle) this.once('connect', () => this._read());
    else this.#handle.setReading(true);
  }

  /** @param {unknown} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    if (!this.#sawEnd || !this.writableEnded) return super.write(chunk, encoding, callback);
    const error = new Error('This socket has been ended by the other party');
    const done = typeof encoding === 'function' ? encoding : callback;
    Object.assign(error, { code: 'EPIPE' });
    if (typeof done === 'function') host.nextTick(done, error);
    this.destroy(error);
    return false;
  }

  /** @param {Uint8Array} chunk @param {unknown} _ @param {Done} done */
  _write(chunk, _, done) {
    if (this.connecting) {
      const message = 'Socket closed before the connection was established';
      const fail = () => done(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
      this.once('connect', () => this.off('close', fail)._write(chunk, _, done));
      this.once('close', fail);
    } else if (this.#handle) {
      this.#noteActivity();
      const failure = this.#handle.write(new Uint8Array(chunk).buffer);
      this.#bytesSent += chunk.length;
      done(failure && systemError(failure, 'write'));
    } else {
      done(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    }
  }

  /** @param {{chunk: any}[]} writes @param {Done} done */
  _writev(writes, done) {
    this._write(Buffer.concat(writes.map(write => write.chunk)), undefined, done);
  }

  /** @param {Done} done */
  _final(done) {
    if (this.connecting) {
      this.once('connect', () => this._final(done));
    } else if (this.#handle) {
      this.#onShutDown = done;
      this.#handle.shutDown();
    } else if (!this.destroyed) {
      host.unsupported('ending a socket that has not begun to connect');
    }
  }

  /** @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    const handle = this.#handle;
    this.connecting = false;
    this.#handle = undefined;
    this.#hadError = Boolean(error);
    host.clearTimeout(this.#timer);
    handle?.close(this.#resets);
    done(error);
    if (!handle) host.nextTick(() => announce(this, 'close'));
    this.#onDestroyed?.();
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', () => this.destroy());
  }

  resetAndDestroy() {
    const reset = () => {
      if (this.writableEnded) host.unsupported('resetAndDestroy() after end()');
      this.#resets = true;
      this.destroy();
    };
    if (!this.#handle) this.destroy(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    else if (this.connecting) this.once('connect', reset);
    else reset();
    return this;
  }

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (this.destroyed) return this;
    this.timeout = parts.duration(ms);
    host.clearTimeout(this.#timer);
    this.#timer = ms > 0 ? host.setTimeout(() => announce(this, 'timeout'), ms).unref() : undefined;
    if (this.#timer) host.disownTimer();
    if (callback) this[ms > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  }

  setNoDelay(noDelay = true) {
    this.#noDelay = Boolean(noDelay);
    this.#handle?.setNoDelay(this.#noDelay);
    return this;
  }

  // Its probes find nothing on a loopback.
  setKeepAlive() {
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

  get pending() {
    return !this.#handle || this.connecting;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }

  get bytesWritten() {
    return this.#bytesSent + this.writableLength;
  }

  /** @param {number} port */
  #place(port) {
    const isByName = this.#isByName || parts.callersByName.has(this.#handle?.remotePort() ?? 0);
    const address = (isByName ? host.either(this.#address, '::1') : this.#address) ?? LOOPBACK;
    return { address, family: address.includes(':') ? 'IPv6' : 'IPv4', port };
  }

  /** @returns {Place} */
  address() {
    if (this.connecting) host.unsupported('the address of a socket that is still connecting');
    return this.#handle ? this.#place(this.#handle.localPort()) : {};
  }

  /** Node remembers it, once it has been asked. */
  #remote() {
    if (this.#handle && !this.connecting) this.#peer ??= this.#place(this.#handle.remotePort());
    return this.#peer;
  }

  get localAddress() {
    return this.address().address;
  }

  get remoteAddress() {
    return this.#remote()?.address;
  }

  get localFamily() {
    return this.address().family;
  }

  get remoteFamily() {
    return this.#remote()?.family;
  }

  get localPort() {
    return this.address().port;
  }

  get remotePort() {
    return this.#remote()?.port;
  }
}
parts.lack(
  Socket,
  'net.Socket',
  '_handle _peername _sockname _server bufferSize autoSelectFamilyAttemptedAddresses ' +
    'getTypeOfService setTypeOfService',
);

/** @param {any[]} values */
function connect(...values) {
  const [options] = parts.placeAndCallback(values);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...values);
}

module.exports = { Socket, connect };
