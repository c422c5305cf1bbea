// http.Agent: gives each request a socket, and keeps sockets for later requests.
const host = require('../host');
const { EventEmitter } = require('./emitter');
const { refuseOptions, lack } = require('./net_parts');

/** The client gives up an idle socket this much sooner than its server said that it would. */
const KEEP_ALIVE_MARGIN_MS = 1000;

/** Lists by the name of their host and port. An empty one is removed.
 * @typedef {Record<string, any[]>} Lists */

/** @param {Lists} lists @param {string} name @param {unknown} item */
function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
}

class Agent extends EventEmitter {
  /** @type {Lists} */
  requests = Object.create(null);
  /** @type {Lists} */
  sockets = Object.create(null);
  /** @type {Lists} */
  freeSockets = Object.create(null);
  /** @type {WeakMap<object, {host: string, port: number}>} */
  #places = new WeakMap();

  /** @param {any} [options] */
  constructor(options = {}) {
    super();
    const unknown = 'maxTotalSockets proxyEnv agentKeepAliveTimeoutBuffer lookup localAddress';
    refuseOptions(options, 'http.Agent', `${unknown} host port family`);
    this.options = { noDelay: true, ...options };
    this.defaultPort = 80;
    this.protocol = 'http:';
    this.keepAlive = options.keepAlive || false;
    this.keepAliveMsecs = options.keepAliveMsecs || 1000;
    this.maxSockets = options.maxSockets || Infinity;
    this.maxFreeSockets = options.maxFreeSockets || 256;
    this.scheduling = options.scheduling || 'lifo';
  }

  /** @param {{host?: string, port?: number}} [place] */
  getName(place = {}) {
    return `${place.host || 'localhost'}:${place.port ?? ''}:`;
  }

  /** @param {any} request @param {{host: string, port: number}} place */
  _addRequest(request, place) {
    if (this.constructor !== Agent) {
      host.unsupported('a subclass of http.Agent');
    }
    const name = this.getName(place);
    let socket;
    do {
      socket = this.freeSockets[name]?.at(this.scheduling === 'fifo' ? 0 : -1);
      remove(this.freeSockets, name, socket);
    } while (socket?.destroyed);
    if (socket) {
      request.reusedSocket = true;
      (this.sockets[name] ??= []).push(socket.ref());
      this.#give(request, socket);
    } else if (this.#count(name) < this.maxSockets) {
      this.#give(request, this.#open(place, request.timeout));
    } else {
      (this.requests[name] ??= []).push(request);
    }
  }

  /** @param {string} name */
  #count(name) {
    return (this.sockets[name]?.length ?? 0) + (this.freeSockets[name]?.length ?? 0);
  }

  /** @param {any} request @param {any} socket */
  #give(request, socket) {
    request._takeSocket(socket);
    const { timeout = this.options.timeout || 0 } = request;
    if (timeout !== (this.options.timeout || 0)) socket.setTimeout(timeout);
  }

  /** @param {{host: string, port: number}} place @param {number} [timeout] */
  #open(place, timeout) {
    const name = this.getName(place);
    const socket = require('./net_socket').connect({ timeout, ...this.options, ...place });
    this.#places.set(socket, place);
    (this.sockets[name] ??= []).push(socket);
    socket.on('error', () => {}); // its request hears of it, if it has one
    socket.on('timeout', () => this.freeSockets[name]?.includes(socket) && socket.destroy());
    socket.on('close', () => {
      remove(this.sockets, name, socket);
      remove(this.freeSockets, name, socket);
      if (this.requests[name]) this._release(this.#open(place, this.requests[name][0].timeout));
    });
    return socket;
  }

  /** @param {any} socket @param {any} [request] that has done with it */
  _release(socket, request) {
    const name = this.getName(this.#places.get(socket));
    const next = socket.writable && this.requests[name]?.[0];
    const hint = /^timeout=(\d+)/.exec(request?.res?.headers['keep-alive'] ?? '');
    const patienceMs = hint ? Number(hint[1]) * 1000 - KEEP_ALIVE_MARGIN_MS : Infinity;
    const hasRoom =
      this.#count(name) <= this.maxSockets &&
      (this.freeSockets[name]?.length ?? 0) < this.maxFreeSockets;
    const mayKeep = this.keepAlive && request?.shouldKeepAlive && patienceMs > 0;
    if (next) {
      remove(this.requests, name, next);
      this.#give(next, socket);
    } else if (socket.writable && mayKeep && hasRoom) {
      const timeout = Math.min(this.options.timeout || 0, patienceMs);
      if (socket.timeout !== timeout) socket.setTimeout(timeout);
      remove(this.sockets, name, socket);
      (this.freeSockets[name] ??= []).push(socket.unref());
    } else {
      socket.destroy();
    }
    if (this.listenerCount('free') > 0) host.unsupported("the event 'free' of an Agent");
  }

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) {
      socket.destroy();
    }
  }
}
lack(
  Agent,
  'http.Agent',
  'addRequest createConnection createSocket keepSocketAlive removeSocket reuseSocket ' +
    'maxTotalSockets totalSocketCount',
);

const globalAgent = new Agent({ keepAlive: true, timeout: 5000 });

module.exports = { Agent, globalAgent };
