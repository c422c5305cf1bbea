// http.ClientRequest.
const host = require('../host');
const { coded } = require('./codes');
const { Agent, globalAgent } = require('./http_agent');
const { IncomingMessage } = require('./http_incoming');
const outgoing = require('./http_outgoing');
const { Parser } = require('./http_parser');
const { connectionReset, refuseOptions, lack, duration } = require('./net_parts');
const { announce } = require('./stream_life');
const has = require('./stream_changes');

const { OutgoingMessage } = outgoing;

const USUALLY_WITHOUT_BODY = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE'];

/** @param {any} url */
function optionsOfUrl({ protocol, hostname, port, pathname, search, username, password }) {
  const auth = username || password ? decodeURIComponent(`${username}:${password}`) : undefined;
  return { protocol, hostname, port: Number(port) || undefined, path: pathname + search, auth };
}

/** A URL, options, or both.
 * @param {any[]} values */
function optionsFrom(values) {
  const [first, second] = values;
  const url = typeof first === 'string' ? new (require('./url').URL)(first) : first;
  const isUrl = url?.href && url.protocol && !Object.hasOwn(url, 'path');
  return isUrl ? { ...optionsOfUrl(url), ...second } : { ...first };
}

/** @param {Record<string, any>} options */
function checkOptions(options) {
  refuseOptions(
    options,
    'http.request',
    'socketPath createConnection lookup localAddress localPort insecureHTTPParser ' +
      'joinDuplicateHeaders maxHeaderSize uniqueHeaders defaultPort',
  );
  if (options.setHost === false || options.setDefaultHeaders === false) {
    host.unsupported('a request without its usual headers');
  }
  if (Array.isArray(options.headers)) host.unsupported('headers in an array');
  if (options.agent && !(options.agent instanceof Agent)) host.unsupported('this agent');
  if (/[^!-\xff]/.test(options.path ?? '')) {
    const message = 'Request path contains unescaped characters';
    throw coded(TypeError, 'ERR_UNESCAPED_CHARACTERS', message);
  }
  if ((options.protocol || 'http:') !== 'http:') {
    const message = `Protocol "${options.protocol}" not supported. Expected "http:"`;
    throw coded(TypeError, 'ERR_INVALID_PROTOCOL', message);
  }
  if (!outgoing.isToken(options.method || 'GET')) host.unsupported('this HTTP method');
}

class ClientRequest extends OutgoingMessage {
  /** @type {InstanceType<typeof Parser> | undefined} */
  #parser;
  /** What it listens for on its socket.
   * @type {Record<string, (value?: any) => void>} */
  #listeners = {};
  /** @type {unknown} */
  #destroyedBy;
  #hasEnded = false;
  #hearsTimeout = false;

  /** @param {any[]} values */
  constructor(...values) {
    super();
    const options = optionsFrom(values.filter(value => typeof value !== 'function'));
    checkOptions(options);
    /** @type {any} */
    this.agent = options.agent === false ? new Agent() : (options.agent ?? globalAgent);
    this.method = (options.method || 'GET').toUpperCase();
    this.path = options.path || '/';
    this.host = options.hostname || options.host || 'localhost';
    this.protocol = 'http:';
    this.timeout = options.timeout === undefined ? undefined : duration(options.timeout);
    /** @type {any} */
    this.res = null;
    this.aborted = false;
    this.reusedSocket = false;
    this.shouldKeepAlive = this.agent.keepAlive || this.agent.maxSockets < Infinity;
    this._framing.mayChunk = !USUALLY_WITHOUT_BODY.includes(this.method);
    if (options.signal) this.#obey(options.signal);
    const callback = values.find(value => typeof value === 'function');
    if (callback) this.once('response', callback);

    const port = options.port || 80;
    for (const [name, value] of Object.entries(options.headers ?? {})) this.setHeader(name, value);
    if (!this.getHeader('host')) {
      this.setHeader('Host', Number(port) === 80 ? this.host : `${this.host}:${port}`);
    }
    if (options.auth && !this.getHeader('authorization')) {
      const secret = require('./buffer').Buffer.from(options.auth).toString('base64');
      this.setHeader('Authorization', `Basic ${secret}`);
    }
    this.agent._addRequest(this, { host: this.host, port, family: options.family });
  }

  /** @param {any} signal */
  #obey(signal) {
    const abort = () => this.destroy(require('./abort').abortError(signal));
    if (signal.aborted) return abort();
    signal.addEventListener('abort', abort, { once: true });
    return this.once('close', () => signal.removeEventListener('abort', abort));
  }

  _startHead() {
    this._composeHead(`${this.method} ${this.path} HTTP/1.1`);
  }

  /** @param {any} socket */
  _takeSocket(socket) {
    host.nextTick(() => (this.destroyed ? this.#decline(socket) : this.#use(socket)));
  }

  /** @param {any} socket */
  #decline(socket) {
    const mayKeep = this.agent.keepAlive && host.keepsUnusedSocket();
    this.agent._release(socket, mayKeep ? this : undefined);
    const error = this.#destroyedBy ?? (this.aborted ? null : connectionReset('socket hang up'));
    if (error) announce(this, 'error', error);
    this._emitClose();
  }

  /** @param {any} socket */
  #use(socket) {
    this.socket = socket;
    this.#parser = new Parser(this.method);
    this.#listen('error', error => this.#fail(error));
    this.#listen('data', bytes => this.#read(bytes));
    this.#listen('end', () => this.#hearEnd());
    this.#listen('close', () => this.#hearClose());
    this.#hearsTimeout ||= this.timeout !== undefined || Boolean(this.agent.options.timeout);
    this.#listen('timeout', () => this.#timeOut());
    announce(this, 'socket', socket);
    this._attach();
  }

  /** @param {string} event @param {(value?: any) => void} listener */
  #listen(event, listener) {
    this.socket.on(event, (this.#listeners[event] = listener));
  }

  /** @param {string[]} events */
  #stopListening(...events) {
    for (const event of events) this.socket.off(event, this.#listeners[event]);
  }

  #timeOut() {
    if (this.#hasEnded) return;
    const isHeard = this.#hearsTimeout;
    this.#hearsTimeout = false;
    if (isHeard) announce(this, 'timeout');
    if (this.res) announce(this.res, 'timeout');
  }

  /** @param {Uint8Array} [bytes] or none, at the end of the connection */
  #read(bytes) {
    const parser = this.#parser;
    if (bytes) parser?.feed(bytes);
    else parser?.finish();
    for (let part; (part = parser?.next());) {
      if (part.head) this.#respond(part.head);
      else this.res._receive(part);
    }
    if (!bytes || this.res?.complete) {
      this.#parser = undefined;
      this.#stopListening('data', 'end');
    }
  }

  /** @param {import('./http_parser').Head} head */
  #respond(head) {
    const response = Object.assign(new IncomingMessage(this.socket, head), { req: this });
    this.res = response;
    this.shouldKeepAlive &&= head.keepsAlive;
    response.on('end', () => {
      this.#hasEnded = true;
      if (this.shouldKeepAlive) {
        if (this.writableFinished && !response.aborted) this.#keepAlive();
      } else if (this.socket.writable) {
        this.socket.destroySoon();
      }
    });
    this.on('finish', () => {
      if (this.shouldKeepAlive && this.#hasEnded && !this.destroyed) this.#keepAlive();
    });
    if (this.aborted || !announce(this, 'response', response)) response._discard();
  }

  #keepAlive() {
    if (this.socket.timeout) this.socket.setTimeout(0);
    this.#stopListening(...Object.keys(this.#listeners));
    this.destroyed = true;
    this.res.socket = null;
    host.nextTick(() => {
      this._emitClose();
      this.agent._release(this.socket, this);
    });
  }

  /** @param {unknown} error */
  #fail(error) {
    this._framing.hasFailed = true;
    announce(this, 'error', error);
    this.#read();
    this.socket.destroy();
  }

  #failIfUnanswered() {
    if (this.res || this._framing.hasFailed) return;
    this._framing.hasFailed = true;
    announce(this, 'error', connectionReset('socket hang up'));
  }

  #hearEnd() {
    this.#failIfUnanswered();
    this.#read();
    this.socket.destroy();
  }

  #hearClose() {
    const response = this.res;
    this.destroyed = true;
    if (response && !response.complete) response.destroy(connectionReset('aborted'));
    this.#failIfUnanswered();
    this._emitClose();
    if (response?.readable && !response.aborted) response.push(null);
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.res?._discard();
    if (has('httpEndsSooner') && this.writableFinished && this.res?.complete) return this;
    this.#destroyedBy = error;
    this.socket?.destroy(error);
    return this;
  }

  abort() {
    if (!this.aborted) host.nextTick(() => announce(this, 'abort'));
    this.aborted = true;
    this.destroy();
  }

  /** @param {(socket: any) => void} act */
  #onceConnected(act) {
    const { socket } = this;
    if (!socket) this.once('socket', () => this.#onceConnected(act));
    else if (socket.connecting) socket.once('connect', () => act(socket));
    else act(socket);
  }

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (this.#hasEnded) return this;
    duration(ms);
    this.#hearsTimeout = true;
    if (callback) this.once('timeout', callback);
    this.#onceConnected(socket => socket.setTimeout(ms));
    return this;
  }

  setNoDelay(noDelay = true) {
    this.#onceConnected(socket => socket.setNoDelay(noDelay));
  }

  setSocketKeepAlive() {}
}
lack(ClientRequest, 'http.ClientRequest', 'clearTimeout maxHeadersCount onSocket');

module.exports = { ClientRequest };
