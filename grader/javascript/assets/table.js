// The text of console.table, for an array or object whose cells are primitive values.
const host = require('../host');
const { inspect } = require('./inspect');
const { quote } = require('./layout');

/** @param {unknown} value */
function cell(value) {
  if (Object(value) === value) host.unsupported('console.table with an object in a cell');
  return typeof value === 'string' ? quote(value) : inspect(value);
}

/** Each column begins with its heading.
 * @param {object} data @returns {string[][]} */
function columnsOf(data) {
  const rows = Object.values(data);
  /** @param {unknown} row */
  const isRecord = row => Object(row) === row;
  const records = rows.map(row => (isRecord(row) ? row : {}));
  const names = Object.keys(Object.fromEntries(records.flatMap(Object.entries)));
  const columns = names.map(name => [
    name,
    ...records.map(record => (Object.keys(record).includes(name) ? cell(record[name]) : '')),
  ]);
  if (!rows.every(isRecord)) {
    columns.push(['Values', ...rows.map(row => (isRecord(row) ? '' : cell(row)))]);
  }
  return [['(index)', ...Object.keys(data)], ...columns];
}

/** @param {object} data @param {unknown} chosen */
function table(data, chosen) {
  if (chosen !== undefined) host.unsupported('console.table with a list of columns');
  if (Symbol.iterator in data && !Array.isArray(data)) {
    host.unsupported('console.table of anything but an array or a plain object');
  }
  const columns = columnsOf(data);
  if (/[^ -~]/.test(columns.join())) host.unsupported('console.table of text that is not ASCII');
  const widths = columns.map(column => Math.max(...column.map(text => text.length)));
  /** @param {string} corners */
  const rule = ([left, middle, right]) =>
    left + widths.map(width => '─'.repeat(width + 2)).join(middle) + right;
  const [heading, ...body] = columns[0].map(
    (_, row) => `│ ${columns.map((column, at) => column[row].padEnd(widths[at])).join(' │ ')} │`,
  );
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

module.exports = table;
