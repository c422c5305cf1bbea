// node:stream/consumers
const host = require('../host');

/** @param {AsyncIterable<unknown>} stream */
async function text(stream) {
  const decoder = new (require('./string_decoder').StringDecoder)();
  const parts = [];
  for await (const chunk of stream) parts.push(decoder.write(chunk));
  const whole = parts.join('') + decoder.end();
  return whole.startsWith('\ufeff') ? host.unsupported('a stream with a byte order mark') : whole;
}

/** @param {AsyncIterable<unknown>} stream */
const json = async stream => JSON.parse(await text(stream));

module.exports = host.guard({ text, json }, 'stream/consumers');
