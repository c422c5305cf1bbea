// node:readline, for the lines of a stream. There is no terminal to talk to.
const host = require('../host');
const { knownOptions } = require('./checks');
const { EventEmitter } = require('./emitter');
const { announce } = require('./stream_life');
const { StringDecoder } = require('./string_decoder');
const { streamError } = require('./stream_errors');
const has = require('./stream_changes');

class Interface extends EventEmitter {
  #decoder = new StringDecoder();
  #unfinished = '';
  #followsReturn = false;
  #awaitsNewlineForever;
  #isPaused = false;
  #isClosed = false;
  /** @type {object | undefined} */
  #lines;

  /** @param {any} input @param {unknown} crlfDelay */
  constructor(input, crlfDelay) {
    super();
    this.input = input;
    this.#awaitsNewlineForever = crlfDelay === Infinity;
    /** @type {Record<string, (detail: unknown) => void>} */
    const listeners = {
      error: error => announce(this, 'error', error),
      data: chunk => this.#split(this.#decoder.write(chunk)),
      end: () => {
        if (this.#unfinished) announce(this, 'line', this.#unfinished);
        this.close();
      },
    };
    for (const event in listeners) input.on(event, listeners[event]);
    this.once('close', () => {
      for (const event in listeners) input.removeListener(event, listeners[event]);
    });
    input.resume();
  }

  /** @param {string} text */
  #split(text) {
    if (this.#followsReturn && text.startsWith('\n')) {
      if (!this.#awaitsNewlineForever) {
        host.refuse(
          "a chunk ends between \\r and \\n, so readline's lines depend on the machine's speed. " +
            'Pass crlfDelay: Infinity',
        );
      }
      text = text.slice(1);
    }
    this.#followsReturn = text.endsWith('\r');
    const lines = text.split(
      has('readlineBreaksAtSeparators') ? /\r\n|[\r\n\u2028\u2029]/ : /\r\n|[\r\n]/,
    );
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? '';
    for (const line of lines) announce(this, 'line', line);
  }

  /** @param {'pause' | 'resume'} order */
  #steer(order) {
    if (this.#isClosed && has('readlineStaysClosed')) {
      throw streamError('ERR_USE_AFTER_CLOSE', 'readline');
    }
    if (this.#isPaused === (order === 'pause')) return undefined;
    this.input[order]();
    this.#isPaused = order === 'pause';
    announce(this, order);
    return this;
  }

  pause() {
    return this.#steer('pause');
  }

  resume() {
    return this.#steer('resume');
  }

  close() {
    if (this.#isClosed) return;
    this.pause();
    this.#isClosed = true;
    announce(this, 'close');
  }

  [Symbol.asyncIterator]() {
    this.#lines ??= require('./event_iterator')(this, 'line', {
      closers: ['close'],
      pick: values => values[0],
      mostUnread: 1024,
    });
    return this.#lines;
  }
}
host.guard(Interface.prototype, 'readline.Interface');

/** @param {any} given the input, or options that name it */
function createInterface(given) {
  const options = require('./stream_finished').isStream(given) ? { input: given } : given;
  const { input, crlfDelay, terminal, output } = knownOptions(
    options,
    'readline.createInterface',
    ...['input', 'crlfDelay', 'terminal', 'output'],
  );
  if (terminal ?? output) host.unsupported('readline on a terminal');
  return new Interface(input, crlfDelay);
}

module.exports = host.guard({ createInterface }, 'readline');
