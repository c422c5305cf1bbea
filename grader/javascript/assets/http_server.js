// http.Server and its responses.
const host = require('../host');
const { coded } = require('./codes');
const outgoing = require('./http_outgoing');
const { connectionReset, refuseOptions, lack } = require('./net_parts');
const net = require('./net_server');
const { announce } = require('./stream_life');

const { OutgoingMessage } = outgoing;

/** Node keeps an idle connection this much longer than it says. */
const KEEP_ALIVE_GRACE_MS = 1000;

class ServerResponse extends OutgoingMessage {
  /** @param {any} request */
  constructor(request) {
    super();
    this.req = request;
    this.sendDate = true;
    this.statusCode = 200;
    /** @type {string | undefined} */
    this.statusMessage = undefined;
    this._framing.hasBody = request.method !== 'HEAD';
    this._framing.mayChunk = request.httpVersionMinor === 1;
  }

  /** @param {any} status @param {any} [reason] @param {any} [headers] */
  writeHead(status, reason, headers) {
    if (this.headersSent) throw outgoing.headersSent('write');
    const code = status | 0;
    if (code < 100 || code > 999) {
      throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`);
    }
    if (typeof reason === 'string') this.statusMessage = reason;
    else this.statusMessage ||= require('./http_status')[code] ?? 'unknown';
    if (/[^\t -~]/.test(`${this.statusMessage}`)) host.unsupported('this status message');
    this.statusCode = code;
    this._framing.hasBody &&= code !== 204 && code !== 304;

    const given = typeof reason === 'string' ? headers : (headers ?? reason);
    if (Array.isArray(given)) host.unsupported('headers in an array');
    const fields = Object.entries(given ?? {});
    const hasOthers = this.getHeaderNames().length > 0;
    if (hasOthers) fields.forEach(([name, value]) => this.setHeader(name, value));
    this._composeHead(`HTTP/1.1 ${code} ${this.statusMessage}`, hasOthers ? undefined : fields);
    return this;
  }

  _startHead() {
    this.writeHead(this.statusCode);
  }
}
lack(
  ServerResponse,
  'http.ServerResponse',
  'assignSocket detachSocket writeContinue writeEarlyHints writeHeader writeProcessing',
);

/** A server's side of one connection, which serves one request at a time. */
class Connection {
  #parser = new (require('./http_parser').Parser)();
  /** The latest.
   * @type {any} */
  #request;
  /** Until it has finished.
   * @type {any} */
  #response;
  #isKeptAlive = false;
  #ownCloseListeners;
  /** @type {import('../host').Timer | undefined} */
  #patience;

  /** @param {Server} server @param {any} socket */
  constructor(server, socket) {
    this.server = server;
    this.socket = socket;
    if (server.timeout) socket.setTimeout(server.timeout);
    socket.on('timeout', () => this.#timeOut());
    socket.on('error', (/** @type {Error} */ error) => this.#fail(error));
    socket.on('end', () => this.#hearEnd());
    socket.on('close', () => this.#hearClose());
    socket._divert((/** @type {any} */ bytes) => this.#read(bytes));
    this.#awaitRequest();
    this.#ownCloseListeners = socket.listenerCount('close');
  }

  /** Whether the program can tell when it closes. An unfinished response listens too. */
  get isWatched() {
    return !this.socket.destroyed && this.socket.listenerCount('close') > this.#ownCloseListeners;
  }

  get isIdle() {
    if (this.#parser.isInMessage) return false;
    return this.#request ? (this.#response?.finished ?? true) : host.newConnectionIsIdle();
  }

  /** Node gives up on a slow request at a moment that it checks for only now and then. */
  #awaitRequest() {
    const limits = [this.server.headersTimeout, this.server.requestTimeout].filter(ms => ms > 0);
    const refuse = () =>
      host.refuse(
        'an HTTP server waits for the rest of a request until it times out. ' +
          "Call the request's end()",
      );
    if (limits.length > 0) this.#patience ??= host.setTimeout(refuse, Math.min(...limits)).unref();
  }

  #stopAwaiting() {
    host.clearTimeout(this.#patience);
    this.#patience = undefined;
  }

  /** Says whether to go on after a drain, which follows each piece of a body.
   * @param {Uint8Array} [bytes] */
  #read(bytes) {
    if (bytes) this.#parser.feed(bytes);
    for (let part; (part = this.#parser.next());) {
      if (part.isComplete) this.#stopAwaiting();
      if (part.head) this.#serve(part.head);
      else this.#request._receive(part);
      if (part.body) return true;
    }
    if (this.#parser.isInMessage && !this.socket.destroyed) this.#awaitRequest();
    return false;
  }

  /** @param {import('./http_parser').Head} head */
  #serve(head) {
    const { server, socket } = this;
    if (this.#response) host.unsupported('a request that is sent before the last one is answered');
    if (this.#isKeptAlive) socket.setTimeout(server.timeout || 0);
    this.#isKeptAlive = false;
    const request = new (require('./http_incoming').IncomingMessage)(socket, head);
    const response = new ServerResponse(request);
    this.#request = request;
    this.#response = response;
    response.shouldKeepAlive = head.keepsAlive;
    response._framing.keepAliveSeconds = server.keepAliveTimeout / 1000;
    response.socket = socket;
    response._attach();
    const close = () => response._emitClose();
    socket.on('close', close);
    response.on('finish', () => {
      request._discard({ unlessWanted: true });
      socket.off('close', close);
      this.#response = response.socket = null;
      host.nextTick(close);
      this.#carryOn(response._framing.isLast);
    });
    announce(server, 'request', request, response);
  }

  /** @param {boolean} isLast */
  #carryOn(isLast) {
    if (isLast) {
      this.socket.destroySoon();
    } else if (this.server.keepAliveTimeout > 0) {
      this.socket.setTimeout(this.server.keepAliveTimeout + KEEP_ALIVE_GRACE_MS);
      this.#isKeptAlive = true;
    }
  }

  #timeOut() {
    const unread = this.#request?.complete ? undefined : this.#request;
    const heard = [unread, this.#response, this.server].map(
      to => to && announce(to, 'timeout', this.socket),
    );
    if (!heard.includes(true)) this.socket.destroy();
  }

  #hasFailed = false;

  /** @param {Error} error */
  #fail(error) {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    if (announce(this.server, 'clientError', error, this.socket)) return;
    if (this.socket.writable && !this.#response?._framing.hasBegun) {
      this.socket.write('HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n');
    }
    this.socket.destroy(error);
  }

  #hearEnd() {
    if (!this.#parser.isInMessage) this.socket.end();
    else this.#fail(Object.assign(new Error('Parse Error'), { code: 'HPE_INVALID_EOF_STATE' }));
  }

  #hearClose() {
    this.#stopAwaiting();
    if (this.#response) this.#request.destroy(connectionReset('aborted'));
  }
}

/** @param {Connection[]} connections */
function closeInAnyOrder(connections) {
  const watched = connections.filter(connection => connection.isWatched);
  while (watched.length > 0) {
    const [next] = watched.splice(host.nextToClose(watched.length), 1);
    next.socket.destroy();
  }
  for (const { socket } of connections) socket.destroy();
}

class Server extends net.Server {
  /** @type {Set<Connection>} */
  #connections = new Set();

  /** @param {any} [options] @param {any} [listener] */
  constructor(options, listener) {
    if (typeof options === 'function') [options, listener] = [{}, options];
    refuseOptions(
      options,
      'http.Server',
      'IncomingMessage ServerResponse insecureHTTPParser joinDuplicateHeaders maxHeaderSize ' +
        'keepAliveTimeoutBuffer optimizeEmptyRequests rejectNonStandardBodyWrites uniqueHeaders',
    );
    const { noDelay = true, highWaterMark } = options ?? {};
    super({ allowHalfOpen: true, noDelay, highWaterMark });
    this.timeout = 0;
    this.keepAliveTimeout = options?.keepAliveTimeout ?? 5000;
    this.requestTimeout = options?.requestTimeout ?? 300000;
    this.headersTimeout = options?.headersTimeout ?? Math.min(60000, this.requestTimeout);
    if (listener) this.on('request', listener);
    this.on('connection', (/** @type {any} */ socket) => {
      socket.on('close', () => this.#connections.delete(connection));
      const connection = new Connection(this, socket);
      this.#connections.add(connection);
    });
  }

  /** @param {unknown} [callback] */
  close(callback) {
    this.closeIdleConnections();
    return super.close(callback);
  }

  closeIdleConnections() {
    closeInAnyOrder([...this.#connections].filter(connection => connection.isIdle));
  }

  closeAllConnections() {
    closeInAnyOrder([...this.#connections]);
  }

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    this.timeout = ms;
    if (callback) this.on('timeout', callback);
    return this;
  }
}
lack(
  Server,
  'http.Server',
  'httpAllowHalfOpen keepAliveTimeoutBuffer maxHeadersCount maxRequestsPerSocket',
);

module.exports = { Server, ServerResponse };
