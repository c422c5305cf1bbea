// node:console, and the global. What goes to standard error is no part of an order.
const host = require('../host');

let indent = '';
/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Set<string>} The labels of console.time. */
const clocks = new Set();

/** Most lines are of words and numbers alone, and need not load the formatter.
 * @param {unknown} value */
function isPlain(value) {
  if (typeof value === 'string') return !value.includes('%');
  return typeof value === 'boolean' || (typeof value === 'number' && !Object.is(value, -0));
}

/** @param {unknown[]} values */
function lineOf(values) {
  const text = values.every(isPlain) ? values.join(' ') : require('./format')(...values);
  return `${indent}${indent ? text.replaceAll('\n', `\n${indent}`) : text}\n`;
}

/** @param {unknown[]} values */
function log(...values) {
  host.writeAsConsole(lineOf(values));
}

/** An object is left open, since showing one could refuse a program over a line that earns nothing.
 * @param {unknown[]} values */
function error(...values) {
  host.writeError(lineOf(values.map(value => (Object(value) === value ? '…' : value))));
}

/** @param {unknown[]} labels */
function group(...labels) {
  if (labels.length > 0) log(...labels);
  indent += '  ';
}

/** @param {string} call @param {unknown} label */
function warnOfLabel(call, label) {
  require('./warnings').refuseIfHeard(`the label '${label}' of console.${call}`);
}

/** The time is a blank, with its unit.
 * @param {unknown} label @param {unknown[]} values */
function timeLog(label = 'default', ...values) {
  if (clocks.has(`${label}`)) log('%s: …', label, ...values);
  else warnOfLabel('timeLog', label);
}

module.exports = host.guard(
  {
    log,
    info: (/** @type {unknown[]} */ ...values) => log(...values),
    debug: (/** @type {unknown[]} */ ...values) => log(...values),
    error,
    warn: (/** @type {unknown[]} */ ...values) => error(...values),
    trace() {},
    assert() {},
    clear() {},
    /** @param {unknown} value @param {unknown} [options] */
    dir: (value, options) => log(require('./inspect').inspect(value, options)),
    /** @param {unknown} data @param {unknown} [columns] */
    table: (data, columns) =>
      log(typeof data === 'object' && data ? require('./table')(data, columns) : data),
    group,
    groupCollapsed: (/** @type {unknown[]} */ ...labels) => group(...labels),
    groupEnd() {
      indent = indent.slice(2);
    },
    count(label = 'default') {
      counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
      log(`${label}: ${counts.get(`${label}`)}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) warnOfLabel('countReset', label);
    },
    time(label = 'default') {
      if (clocks.has(`${label}`)) warnOfLabel('time', label);
      clocks.add(`${label}`);
    },
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label);
      clocks.delete(`${label}`);
    },
  },
  'console',
);
