// Reads well-formed HTTP/1 messages from bytes that come in pieces. Anything else is refused, since
// what Node makes of it differs between releases.
const host = require('../host');
const { Buffer } = require('./buffer');

const LINE_FEED = 10;
const MOST_HEAD_BYTES = 16000;
const METHODS = 'DELETE GET HEAD MERGE OPTIONS PATCH POST PURGE PUT SEARCH TRACE';
const REQUEST_LINE = new RegExp(
  `^(${METHODS.replaceAll(' ', '|')}) (/[!-~]*|\\*) HTTP/1\\.([01])$`,
);
const STATUS_LINE = /^HTTP\/1\.([01]) ([2-9]\d\d)(?: (.*))?$/;
const FIELD = /^([\w!#$%&'*+.^`|~-]+):[ \t]*(.*?)[ \t]*$/;

/**
 * @typedef {object} Head
 * @property {string} [method] @property {string} [url]
 * @property {number} [statusCode] @property {string} [statusMessage]
 * @property {number} minor of the version
 * @property {string[]} rawHeaders names and values, by turns
 * @property {boolean} keepsAlive
 */
/** One of the three.
 * @typedef {{head?: Head, body?: Uint8Array, isComplete?: true}} Part */
/** It yields undefined when it needs more bytes.
 * @template T @typedef {Generator<Part | undefined, T>} Reading */

/** @param {string} what @returns {never} */
const refuse = what => host.unsupported(`an HTTP message with ${what}`);

/** @param {string[]} rawHeaders @param {string} name */
const valuesOf = (rawHeaders, name) =>
  rawHeaders.filter((_, index) => index % 2 === 1 && rawHeaders[index - 1].toLowerCase() === name);

class Parser {
  /** @type {any} */
  #bytes = Buffer.alloc(0);
  #hasEnded = false;
  #parts;
  /** Some of a message has come, and not all. */
  isInMessage = false;

  /** @param {string} [method] that the response is to; undefined for a reader of requests */
  constructor(method) {
    this.#parts = this.#readMessages(method);
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    this.#bytes = this.#bytes.length > 0 ? Buffer.concat([this.#bytes, bytes]) : bytes;
  }

  /** No more bytes will come, which completes a body that has no length. */
  finish() {
    this.#hasEnded = true;
  }

  /** Undefined until more bytes come. */
  next() {
    return this.#parts.next().value;
  }

  /** @param {number} size */
  #take(size) {
    const taken = this.#bytes.subarray(0, size);
    this.#bytes = this.#bytes.subarray(taken.length);
    return taken;
  }

  /** @returns {Reading<string>} */
  *#readLine() {
    let end;
    while ((end = Uint8Array.prototype.indexOf.call(this.#bytes, LINE_FEED)) < 0) yield;
    const line = String.fromCharCode(...this.#take(Math.min(end + 1, MOST_HEAD_BYTES)));
    return line.endsWith('\r\n') ? line.slice(0, -2) : refuse('a line that does not end in CR LF');
  }

  /** @param {boolean} isRequest @returns {Reading<Head>} */
  *#readHead(isRequest) {
    if (isRequest && !/^[A-Z]/.test(String.fromCharCode(this.#bytes[0]))) refuse('no method');
    const first = yield* this.#readLine();
    const found = (isRequest ? REQUEST_LINE : STATUS_LINE).exec(first);
    if (!found) return refuse(`the first line '${first}'`);
    const rawHeaders = [];
    for (let line; (line = yield* this.#readLine());) {
      rawHeaders.push(...(FIELD.exec(line) ?? refuse(`the header '${line}'`)).slice(1));
    }
    if (rawHeaders.join('').length > MOST_HEAD_BYTES) refuse('so many headers');
    for (const name of ['upgrade', 'expect', 'trailer']) {
      if (valuesOf(rawHeaders, name).length > 0) refuse(`the header '${name}'`);
    }
    const minor = Number(found[isRequest ? 3 : 1]);
    if (isRequest && minor === 1 && valuesOf(rawHeaders, 'host').length === 0) refuse('no Host');
    const wish = valuesOf(rawHeaders, 'connection').join();
    const keepsAlive = minor === 1 ? !/\bclose\b/i.test(wish) : /\bkeep-alive\b/i.test(wish);
    const line = isRequest
      ? { method: found[1], url: found[2] }
      : { statusCode: Number(found[2]), statusMessage: found[3] ?? '' };
    return { ...line, minor, rawHeaders, keepsAlive };
  }

  /** @param {number} size Infinity, up to the end of the connection @returns {Reading<void>} */
  *#readBytes(size) {
    while (size > 0 && !(size === Infinity && this.#hasEnded)) {
      const body = this.#take(size);
      size -= body.length;
      yield body.length > 0 ? { body } : undefined;
    }
  }

  /** @returns {Reading<void>} */
  *#readChunks() {
    for (let size = 1; size > 0;) {
      const line = yield* this.#readLine();
      size = /^[\da-f]+$/i.test(line) ? parseInt(line, 16) : refuse(`the chunk size '${line}'`);
      yield* this.#readBytes(size);
      if (yield* this.#readLine()) refuse('a chunk of the wrong size, or a trailer');
    }
  }

  /** @param {Head} head @param {string} [method] @returns {number | 'chunked'} */
  #sizeOfBody({ rawHeaders, statusCode }, method) {
    if (statusCode === 204 || statusCode === 304) return 0;
    const length = valuesOf(rawHeaders, 'content-length').join();
    const coding = valuesOf(rawHeaders, 'transfer-encoding').join().toLowerCase();
    if (coding) return coding === 'chunked' && !length ? coding : refuse('this Transfer-Encoding');
    if (length) return /^\d+$/.test(length) ? Number(length) : refuse('this Content-Length');
    return method ? Infinity : 0;
  }

  /** @param {string} [method] @returns {Generator<Part | undefined, undefined>} */
  *#readMessages(method) {
    for (let expectsMore = true; ;) {
      while (this.#bytes.length === 0) yield;
      if (!expectsMore) refuse('bytes past its end');
      this.isInMessage = true;
      const head = yield* this.#readHead(!method);
      const size = this.#sizeOfBody(head, method);
      head.keepsAlive &&= size !== Infinity;
      yield { head };
      if (method !== 'HEAD') yield* size === 'chunked' ? this.#readChunks() : this.#readBytes(size);
      this.isInMessage = false;
      expectsMore = head.keepsAlive && !method;
      yield { isComplete: true };
    }
  }
}

module.exports = { Parser };
