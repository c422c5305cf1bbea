// The global `crypto`.
const host = require('../host');
const { randomFillSync, randomUUID } = require('./crypto');

const MOST_BYTES = 65536;

/** @param {any} view */
function getRandomValues(view) {
  const holdsIntegers = /^(Big)?(Int|Uint)/.test(view?.[Symbol.toStringTag]);
  if (!holdsIntegers || view.byteLength > MOST_BYTES) {
    host.unsupported('crypto.getRandomValues of anything but up to 64 KiB of integers');
  }
  return randomFillSync(view);
}

module.exports = host.guard({ getRandomValues, randomUUID }, 'crypto');
