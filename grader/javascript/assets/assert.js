// node:assert. Where Node's message shows a diff or quotes the source, it cannot be read.
const host = require('../host');

/** @param {unknown} value */
const shown = value => require('./inspect').inspect(value);
/** @param {unknown[]} values whose text is the same under any options of inspect */
const areBrief = (...values) =>
  values.every(value => Object(value) !== value && !/\n|.{80}/.test(String(value)));

class AssertionError extends Error {
  /** @param {{message?: string, actual?: unknown, expected?: unknown, operator?: string}} facts */
  constructor({ message, actual, expected, operator }) {
    super(message);
    if (message === undefined) host.hideMessage(this, `${operator} does not hold`);
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true });
    Object.defineProperty(this, 'stack', { get: () => require('./stacks').withFrames(`${this}`) });
    Object.assign(this, {
      generatedMessage: !message,
      code: 'ERR_ASSERTION',
      actual,
      expected,
      operator,
    });
  }

  toString() {
    return `${this.name} [ERR_ASSERTION]: ${this.message}`;
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    host.unsupported('printing an AssertionError as a whole');
  }
}

/**
 * @param {string} operator @param {any[]} values actual, expected, and the program's message
 * @param {(given?: string) => string | undefined} [word] Node's message, if that is known
 * @returns {never}
 */
function fail(operator, [actual, expected, given], word = text => text) {
  if (given instanceof Error) throw given;
  const text = given === undefined || given === null ? undefined : `${given}`;
  const error = new AssertionError({ message: word(text), actual, expected, operator });
  throw Object.assign(error, { generatedMessage: !text });
}

/** @param {string} operator @param {(actual: any, expected: any) => boolean} holds
 * @param {(actual: unknown, expected: unknown, given?: string) => string | undefined} [word] */
const comparison =
  (operator, holds, word = (_, __, given) => given) =>
  (/** @type {unknown[]} */ ...values) => {
    if (values.length < 2) host.unsupported('a comparison of fewer than two values');
    const [actual, expected] = values;
    if (!holds(actual, expected)) fail(operator, values, given => word(actual, expected, given));
  };

/** @param {string} sign @returns {Parameters<typeof comparison>[2]} */
const wordWith = sign => (actual, expected, given) =>
  given ?? (areBrief(actual, expected) ? `${shown(actual)} ${sign} ${shown(expected)}` : undefined);

/** @param {unknown} actual @param {unknown} expected @param {string} [given] */
function wordStrictEqual(actual, expected, given) {
  if (!areBrief(actual, expected) || (actual === 0 && expected === 0)) return undefined;
  const [left, right] = [shown(actual), shown(expected)];
  const heading = given || 'Expected values to be strictly equal:';
  return left.length + right.length <= 12 ? `${heading}\n\n${left} !== ${right}\n` : undefined;
}

/** @param {boolean} strict @returns {(actual: unknown, expected: unknown) => boolean} */
const deep = strict => (actual, expected) => require('./deep_equal')(actual, expected, strict);
/** @param {Function} holds */
const not =
  holds =>
  (/** @type {unknown[]} */ ...values) =>
    !holds(...values);
/** @param {unknown} actual @param {unknown} expected */
const looselyEqual = (actual, expected) => actual == expected || Object.is(actual, expected); // eslint-disable-line eqeqeq
/** @param {unknown} text @param {RegExp} pattern */
const matches = (text, pattern) =>
  typeof text === 'string' ? pattern.test(text) : host.unsupported('matching what is no string');

/** @param {any} error @param {any} expected a class, a test, a pattern or properties */
function isExpected(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    if (expected.prototype && error instanceof expected) return true;
    const isClass = expected === Error || expected.prototype instanceof Error;
    return !isClass && expected(error) === true;
  }
  const keys = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ['name', 'message'] : []),
  ];
  return keys.every(key =>
    expected[key] instanceof RegExp && typeof error?.[key] === 'string'
      ? expected[key].test(error[key])
      : Object(error) === error && key in error && deep(true)(error[key], expected[key]),
  );
}

/** @typedef {unknown[]} Outcome what was thrown, if anything */

/** @param {string} operator @param {Outcome} outcome @param {any[]} rest expected, message */
function needError(operator, outcome, [expected, given]) {
  if (typeof expected === 'string') [expected, given] = [undefined, expected];
  if (outcome.length === 0) {
    const kind = `${operator === 'throws' ? 'exception' : 'rejection'}${expected?.name ? ` (${expected.name})` : ''}`;
    fail(operator, [undefined, expected, `Missing expected ${kind}${given ? `: ${given}` : '.'}`]);
  }
  if (expected && !isExpected(outcome[0], expected)) {
    fail(operator, [outcome[0], expected, given], () => undefined);
  }
}

/** @param {string} operator @param {any[]} outcome @param {any[]} rest expected, message */
function needNoError(operator, outcome, [expected, given]) {
  if (outcome.length === 0) return;
  if (typeof expected === 'string') [expected, given] = [undefined, expected];
  if (expected && !isExpected(outcome[0], expected)) throw outcome[0];
  const kind = operator === 'doesNotThrow' ? 'exception' : 'rejection';
  const text = `Got unwanted ${kind}${given ? `: ${given}` : '.'}\nActual message: "${outcome[0]?.message}"`;
  fail(operator, [outcome[0], expected, text]);
}

/** @param {Function} action @returns {Outcome} */
function outcomeOf(action) {
  require('./checks').needFunction(action, 'fn');
  try {
    action();
    return [];
  } catch (error) {
    return [host.screen(error)];
  }
}

/** @param {any} action a promise, or a function that gives one @returns {Promise<Outcome>} */
async function laterOutcomeOf(action) {
  const promise = typeof action === 'function' ? action() : action;
  if (typeof promise?.then !== 'function') host.unsupported('asserting on what is no promise');
  try {
    await promise;
    return [];
  } catch (error) {
    return [host.screen(error)];
  }
}

/** @param {unknown} value @param {unknown} [message] */
function ok(value, message) {
  if (!value) fail('==', [value, true, message]);
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const checks = {
  ok,
  equal: comparison('==', looselyEqual, wordWith('==')),
  notEqual: comparison('!=', not(looselyEqual), wordWith('!=')),
  strictEqual: comparison('strictEqual', Object.is, wordStrictEqual),
  notStrictEqual: comparison('notStrictEqual', not(Object.is)),
  deepEqual: comparison('deepEqual', deep(false)),
  notDeepEqual: comparison('notDeepEqual', not(deep(false))),
  deepStrictEqual: comparison('deepStrictEqual', deep(true), () => undefined),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(deep(true))),
  match: comparison('match', matches),
  doesNotMatch: comparison('doesNotMatch', not(matches)),
  fail(...values) {
    if (values.length > 1) host.unsupported('assert.fail with several arguments');
    fail('fail', [undefined, undefined, values[0]], given => given ?? 'Failed');
  },
  ifError(value) {
    if (value === null || value === undefined) return;
    const text =
      value.message ||
      (areBrief(value) ? shown(value) : host.unsupported('assert.ifError of this value'));
    fail('ifError', [value, null, `ifError got unwanted exception: ${text}`]);
  },
  throws: (action, ...rest) => needError('throws', outcomeOf(action), rest),
  doesNotThrow: (action, ...rest) => needNoError('doesNotThrow', outcomeOf(action), rest),
  rejects: async (action, ...rest) => needError('rejects', await laterOutcomeOf(action), rest),
  doesNotReject: async (action, ...rest) =>
    needNoError('doesNotReject', await laterOutcomeOf(action), rest),
};

const strict = Object.assign(
  (/** @type {unknown} */ value, /** @type {unknown} */ message) => ok(value, message),
  checks,
  {
    equal: checks.strictEqual,
    notEqual: checks.notStrictEqual,
    deepEqual: checks.deepStrictEqual,
    notDeepEqual: checks.notDeepStrictEqual,
  },
);
for (const each of [ok, strict]) Object.assign(each, { AssertionError, strict });
Object.assign(ok, checks);
host.guard(strict, 'assert.strict');

module.exports = host.guard(ok, 'assert');
