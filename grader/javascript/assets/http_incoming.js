// http.IncomingMessage: a request as its server sees it, or a response as its client does.
const host = require('../host');
const { lack } = require('./net_parts');
const has = require('./stream_changes');
const { Readable, finished } = /** @type {any} */ (require('./stream'));
const { announce } = require('./stream_life');

/** Which of its ticks a stream has queued.
 * @param {object} stream */
const ticksOf = stream => /** @type {any} */ (require('./stream_life').lifeOf(stream)).reader.due;

/** Of each of these, Node keeps the first. */
const SINGLE = new Set(
  (
    'age authorization content-length content-type etag expires from host if-modified-since ' +
    'if-unmodified-since last-modified location max-forwards proxy-authorization referer ' +
    'retry-after server user-agent'
  ).split(' '),
);

/** @param {string[]} rawHeaders */
function headersFrom(rawHeaders) {
  /** @type {Record<string, any>} */
  const headers = {};
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const name = rawHeaders[index].toLowerCase();
    const value = rawHeaders[index + 1];
    if (name === 'set-cookie') (headers[name] ??= []).push(value);
    else if (!Object.hasOwn(headers, name)) headers[name] = value;
    else if (!SINGLE.has(name)) headers[name] += (name === 'cookie' ? '; ' : ', ') + value;
  }
  return headers;
}

class IncomingMessage extends Readable {
  #isDiscarded = false;
  #isConsumed = false;

  /** @param {any} socket @param {import('./http_parser').Head} head */
  constructor(socket, head) {
    if (!head) host.unsupported('making an IncomingMessage');
    super({ highWaterMark: socket.readableHighWaterMark });
    ticksOf(this).readAhead = true; // so none is queued until the program has read
    this.socket = socket;
    this.httpVersionMajor = 1;
    this.httpVersionMinor = head.minor;
    this.httpVersion = `1.${head.minor}`;
    this.complete = false;
    this.aborted = false;
    this.upgrade = false;
    this.rawHeaders = head.rawHeaders;
    this.headers = headersFrom(head.rawHeaders);
    /** @type {string[]} */
    this.rawTrailers = [];
    this.trailers = {};
    this.url = head.url ?? '';
    this.method = head.method ?? null;
    this.statusCode = head.statusCode ?? null;
    this.statusMessage = head.statusMessage ?? null;
  }

  get connection() {
    return this.socket;
  }

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(ms);
    return this;
  }

  /** @param {import('./http_parser').Part} part */
  _receive({ body, isComplete }) {
    if (isComplete) {
      this.complete = true;
      this.push(null);
      if (this.socket?.readable) this.socket.resume();
    } else if (!this.#isDiscarded && !this.push(body)) {
      this.socket?.pause();
    }
  }

  /** Lets a body that nobody wants run off. */
  _discard({ unlessWanted = false } = {}) {
    const isWanted = this.#isConsumed || ticksOf(this).resume;
    if (this.#isDiscarded || (unlessWanted && isWanted)) return;
    this.#isDiscarded = true;
    this.removeAllListeners('data');
    const isEmpty = this.complete && !this.destroyed && this.readableLength === 0;
    if (isEmpty && has('httpEndsSooner')) this.read(0);
    else this.resume();
  }

  _read() {
    if (!this.#isConsumed) ticksOf(this).readAhead = false;
    this.#isConsumed = true;
    if (this.socket?.readable) this.socket.resume();
  }

  /** @param {Error | null} error @param {(error?: unknown) => void} done */
  _destroy(error, done) {
    // An error that nobody listens for is dropped.
    const report = (/** @type {unknown} */ cause) =>
      host.nextTick(() => done(this.listenerCount('error') > 0 ? cause : undefined));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      announce(this, 'aborted');
    }
    if (this.aborted && this.socket && !this.socket.destroyed) {
      const stop = finished(this.socket.destroy(error), (/** @type {any} */ cause) => {
        stop();
        report(cause && cause.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? cause : error);
      });
    } else if (has('httpEndsSooner') && !error && !this.aborted) {
      done();
    } else {
      report(error);
    }
  }
}
lack(IncomingMessage, 'http.IncomingMessage', 'client headersDistinct trailersDistinct signal');

module.exports = { IncomingMessage };
