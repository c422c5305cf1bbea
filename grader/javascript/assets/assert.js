// node:assert, for the checks that a program makes of itself.
const host = require('../host');

/** @param {unknown} holds @param {unknown} [message] */
function assert(holds, message) {
  if (holds) return;
  if (message instanceof Error) throw message;
  host.unsupported("an assertion that fails, and so has a message in Node's words,");
}

module.exports = host.guard(
  Object.assign(assert, {
    ok: assert,
    /** @param {unknown} actual @param {unknown} expected @param {unknown} [message] */
    equal: (actual, expected, message) => assert(actual == expected, message),
    /** @param {unknown} actual @param {unknown} expected @param {unknown} [message] */
    strictEqual: (actual, expected, message) => assert(Object.is(actual, expected), message),
    /** @param {unknown} actual @param {unknown} other @param {unknown} [message] */
    notStrictEqual: (actual, other, message) => assert(!Object.is(actual, other), message),
  }),
  'assert',
);
