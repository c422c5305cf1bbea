// http.OutgoingMessage: the headers and the body that a request or a response sends.
const host = require('../host');
const { Buffer } = require('./buffer');
const { coded, badType } = require('./codes');
const { lack } = require('./net_parts');
const has = require('./stream_changes');
const Stream = /** @type {any} */ (require('./stream'));
const { announce } = require('./stream_life');

/** @typedef {(error?: unknown) => void} Done */
/** @typedef {{bytes: any, done?: Done}} Piece */
/** @typedef {[name: string, value: any]} Field */

const isToken = (/** @type {unknown} */ text) =>
  typeof text === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(text);

/** @param {Field} field */
function checkField([name, value]) {
  if (!isToken(name)) {
    const message = `Header name must be a valid HTTP token ["${name}"]`;
    throw coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', message);
  }
  if (value === undefined) {
    const message = `Invalid value "undefined" for header "${name}"`;
    throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
  }
  if (/[^\t -~\x80-\xff]/.test(value)) {
    throw coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
  }
  if (/[^\t -~]/.test(value)) host.unsupported('an HTTP header that is not ASCII');
}

/** @param {string} verb */
const headersSent = verb =>
  coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);

/** @param {Field} field */
function linesOf([name, value]) {
  const isList = Array.isArray(value);
  const values = isList && name.toLowerCase() === 'cookie' ? [value.join('; ')] : [value].flat();
  return values.map(each => `${name}: ${each}\r\n`).join('');
}

/** @param {any} bytes */
const asChunk = bytes =>
  Buffer.concat([Buffer.from(`${bytes.length.toString(16)}\r\n`), bytes, Buffer.from('\r\n')]);

class OutgoingMessage extends Stream {
  /** By their names in lower case.
   * @type {Map<string, Field>} */
  #fields = new Map();
  /** Once it is composed; and '' once it is sent.
   * @type {string | undefined} */
  #head;
  /** What waits for a socket.
   * @type {Piece[]} */
  #unsent = [];
  /** The writes of this tick, where Node makes one chunk of them.
   * @type {Piece[] | undefined} */
  #gathered;
  /** @type {Done[]} */
  #endCallbacks = [];
  #hasFinished = false;
  #isAttached = false;

  /** What decides how the message is delimited. */
  _framing = {
    hasBody: true,
    mayChunk: true,
    isLast: false,
    hasBegun: false,
    hasFailed: false,
    /** @type {number | undefined} */
    length: undefined,
    keepAliveSeconds: 0,
  };

  constructor() {
    super();
    /** @type {any} */
    this.socket = null;
    this.writable = true;
    this.writableNeedDrain = false;
    this.finished = false;
    this.destroyed = false;
    this.closed = false;
    /** @type {unknown} */
    this.errored = null;
    this.sendDate = false;
    this.shouldKeepAlive = true;
    this.chunkedEncoding = false;
  }

  get connection() {
    return this.socket;
  }

  get headersSent() {
    return this.#head !== undefined;
  }

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    if (has('httpEndsSooner')) return this.#hasFinished;
    return this.finished && this.#unsent.length === 0 && !this.socket?.writableLength;
  }

  get writableObjectMode() {
    return false;
  }

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    if (this.headersSent) throw headersSent('set');
    checkField([name, value]);
    this.#fields.set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    if (this.headersSent) throw headersSent('append');
    const field = this.#fields.get(`${name}`.toLowerCase());
    return field ? this.setHeader(field[0], [field[1], value].flat()) : this.setHeader(name, value);
  }

  /** @param {string} name */
  getHeader(name) {
    return this.#fields.get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    return this.#fields.has(name.toLowerCase());
  }

  getHeaderNames() {
    return [...this.#fields.keys()];
  }

  getHeaders() {
    const headers = Object.create(null);
    for (const [name, [, value]] of this.#fields) headers[name] = value;
    return headers;
  }

  /** @param {string} name */
  removeHeader(name) {
    if (this.headersSent) throw headersSent('remove');
    const key = name.toLowerCase();
    if (/^(connection|content-length|transfer-encoding)$/.test(key)) {
      host.unsupported(`removing the header '${name}'`);
    }
    this.sendDate &&= key !== 'date';
    this.#fields.delete(key);
  }

  /** @param {string} firstLine @param {Field[]} [given] in place of those that were set */
  _composeHead(firstLine, given) {
    given?.forEach(checkField);
    const fields = given ?? [...this.#fields.values()];
    const valueOf = (/** @type {string} */ name) =>
      fields.find(field => field[0].toLowerCase() === name)?.[1];
    const has = (/** @type {string} */ name) => valueOf(name) !== undefined;
    const frame = this._framing;
    if (this.sendDate && !has('date')) {
      const date = host.either('Mon, 01 Jan 2024 00:00:00 GMT', 'Sat, 22 Feb 2031 11:11:11 GMT');
      fields.push(['Date', date]);
    }
    if (has('connection')) {
      if (/\bclose\b/i.test(valueOf('connection'))) frame.isLast = true;
      else this.shouldKeepAlive = true;
    } else if (this.shouldKeepAlive && (has('content-length') || frame.mayChunk || this.agent)) {
      fields.push(['Connection', 'keep-alive']);
      if (frame.keepAliveSeconds > 0 && !has('keep-alive')) {
        fields.push(['Keep-Alive', `timeout=${Math.floor(frame.keepAliveSeconds)}`]);
      }
    } else {
      frame.isLast = true;
      fields.push(['Connection', 'close']);
    }
    this.chunkedEncoding = /\bchunked\b/i.test(valueOf('transfer-encoding') ?? '');
    if (this.chunkedEncoding && !frame.hasBody) host.unsupported('chunks where no body belongs');
    if (frame.hasBody && !has('content-length') && !has('transfer-encoding')) {
      frame.isLast ||= !frame.mayChunk;
      this.chunkedEncoding = frame.mayChunk && frame.length === undefined;
      if (this.chunkedEncoding) fields.push(['Transfer-Encoding', 'chunked']);
      else if (frame.mayChunk) fields.push(['Content-Length', frame.length]);
    }
    this.#head = `${firstLine}\r\n${fields.map(linesOf).join('')}\r\n`;
  }

  /** @param {any} bytes @param {Done} [done] */
  #send(bytes, done) {
    const whole = this.#head ? Buffer.concat([Buffer.from(this.#head), bytes]) : bytes;
    this.#head = '';
    this._framing.hasBegun = true;
    if (this.socket?.destroyed) return false;
    if (this.#isAttached && this.socket?.writable) return this.socket.write(whole, done);
    this.#unsent.push({ bytes: whole, done });
    const size = this.#unsent.reduce((total, piece) => total + piece.bytes.length, 0);
    return size < Stream.getDefaultHighWaterMark(false);
  }

  /** Sends what has waited for `this.socket`. */
  _attach() {
    const { socket } = this;
    this.#isAttached = true;
    const relayDrain = () => {
      if (this.socket !== socket || this.closed) socket.off('drain', relayDrain);
      else if (this.writableNeedDrain && !this.finished) this.#emitDrain();
    };
    socket.on('drain', relayDrain);
    if (!socket.writable || this.#unsent.length === 0) return;
    socket.cork();
    for (const { bytes, done } of this.#unsent.splice(0)) socket.write(bytes, done);
    socket.uncork();
    if (this.finished) announce(this, 'prefinish');
    else if (!socket.writableNeedDrain) relayDrain();
  }

  #emitDrain() {
    this.writableNeedDrain = false;
    announce(this, 'drain');
  }

  _emitClose() {
    if (this.closed) return;
    this.destroyed = this.closed = true;
    announce(this, 'close');
  }

  flushHeaders() {
    if (!this.headersSent) this._startHead();
    this.#send(Buffer.alloc(0));
  }

  #sendGathered() {
    const pieces = this.#gathered ?? [];
    this.#gathered = undefined;
    if (pieces.length === 0) return;
    const done = (/** @type {unknown} */ error) => pieces.forEach(piece => piece.done?.(error));
    const bytes = Buffer.concat(pieces.map(piece => piece.bytes));
    if (this.destroyed || this.socket.destroyed) host.nextTick(done, this.errored ?? this.#gone());
    else this.#send(bytes.length > 0 ? asChunk(bytes) : bytes, done);
  }

  #gone() {
    return coded(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
  }

  /** The writes of one tick leave together. */
  #corkForTick() {
    const { socket } = this;
    if (!socket || socket.writableCorked) return;
    socket.cork();
    if (has('httpJoinsWrites') && this.chunkedEncoding) this.#gathered = [];
    host.nextTick(() => {
      this.#sendGathered();
      socket.uncork();
    });
  }

  /** Says whether the message takes no more.
   * @param {Done} [done] */
  #turnsAway(done) {
    if (!this.finished && !this.destroyed) return false;
    const isQuiet = this.destroyed;
    const error = this.finished
      ? coded(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
      : this.#gone();
    host.nextTick(() => {
      done?.(error);
      if (!isQuiet && !this.closed) announce(this, 'error', error);
    });
    return true;
  }

  /** @param {unknown} chunk @param {unknown} encoding */
  #bytesOf(chunk, encoding) {
    if (chunk === null) {
      throw coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
    }
    if (typeof chunk === 'string') return Buffer.from(chunk, encoding ?? undefined);
    if (chunk instanceof Uint8Array) return chunk;
    throw badType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
  }

  /** @param {any} bytes @param {Done} [done] */
  #sendBody(bytes, done) {
    if (!this._framing.hasBody) {
      if (done) host.nextTick(done);
      return true;
    }
    if (!this.#gathered) {
      return this.#send(this.chunkedEncoding && bytes.length > 0 ? asChunk(bytes) : bytes, done);
    }
    this.#gathered.push({ bytes, done });
    return true; // less may be on its way than this version's high-water mark
  }

  /** @param {unknown} chunk @param {any} [encoding] @param {any} [done] */
  write(chunk, encoding, done) {
    if (typeof encoding === 'function') [encoding, done] = [undefined, encoding];
    const bytes = this.#bytesOf(chunk, encoding);
    let hasRoom = false;
    if (!this.#turnsAway(done)) {
      if (!this.headersSent) this._startHead();
      if (this._framing.hasBody) this.#corkForTick();
      hasRoom = this.#sendBody(bytes, done);
    }
    this.writableNeedDrain ||= !hasRoom;
    return hasRoom;
  }

  /** @param {Done} [done] */
  #whenFinished(done) {
    if (!done) return;
    if (this.finished && this.writableFinished) {
      const message = 'Cannot call end after a stream was finished';
      done(coded(Error, 'ERR_STREAM_ALREADY_FINISHED', message));
    } else if (has('httpEndsSooner')) {
      this.#endCallbacks.push(done);
    } else {
      this.once('finish', done);
    }
  }

  /** @param {unknown} [error] */
  #finish(error) {
    const cause = has('httpEndsSooner') && (error ?? this.errored ?? this.socket?.errored);
    this.#hasFinished = !cause && !this._framing.hasFailed;
    for (const done of this.#endCallbacks.splice(0)) done(cause || null);
    if (this.#hasFinished) announce(this, 'finish');
  }

  /** @param {any[]} values a chunk, its encoding and a callback, each of which may be missing */
  end(...values) {
    const done = values.find(value => typeof value === 'function');
    const [chunk, encoding] = values.map(value => (value === done ? undefined : value));
    if (this.finished) {
      if (!chunk) this.#whenFinished(done);
      else if (!this.destroyed) this.#turnsAway(done);
      return this;
    }
    const bytes = chunk ? this.#bytesOf(chunk, encoding) : undefined;
    this.socket?.cork();
    if (!this.headersSent && !(bytes && this.destroyed)) {
      this._framing.length = bytes?.length ?? 0;
      this._startHead();
    }
    if (bytes && !this.destroyed) this.#sendBody(bytes);
    this.#whenFinished(done);
    this.#sendGathered();
    const finish = (/** @type {unknown} */ error) => this.#finish(error);
    if (this.chunkedEncoding) {
      this.#send(Buffer.from('0\r\n\r\n'), finish);
    } else if (bytes || this.#head || this.#unsent.length > 0 || this.socket?.writableLength) {
      this.#send(Buffer.alloc(0), finish);
    } else {
      host.nextTick(finish);
    }
    while (this.socket?.writableCorked) this.socket.uncork();
    this.finished = true;
    if (this.#isAttached && this.#unsent.length === 0) announce(this, 'prefinish');
    return this;
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error;
    this.#sendGathered();
    this.socket?.destroy(error);
    return this;
  }

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    this.socket?.setTimeout(ms);
    return this;
  }
}
lack(
  OutgoingMessage,
  'http.OutgoingMessage',
  'addTrailers cork uncork setHeaders getRawHeaderNames strictContentLength writableCorked ' +
    'writableLength writableHighWaterMark useChunkedEncodingByDefault outputData outputSize ' +
    '_header _headers _headerSent _implicitHeader',
);

module.exports = { OutgoingMessage, headersSent, isToken };
