// The text of console.table.
const host = require('../host');
const { inspect } = require('./inspect');
const { textWidth } = require('./layout');

/** @param {unknown} value */
const isRecord = value => Object(value) === value;

/** @param {any} value */
function cell(value) {
  const isCrowded =
    typeof value === 'object' && !Array.isArray(value) && Object.keys(value ?? {}).length > 2;
  return inspect(value, { depth: isCrowded ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** Each column begins with its heading.
 * @param {object} data @param {string[]} [chosen] @returns {string[][]} */
function columnsOf(data, chosen) {
  if (data instanceof Map || data instanceof Set) {
    const values = [...data.values()];
    return [
      ['(iteration index)', ...Object.keys(values)],
      ...(data instanceof Map ? [['Key', ...[...data.keys()].map(cell)]] : []),
      ['Values', ...values.map(cell)],
    ];
  }
  const rows = Object.values(data);
  const records = rows.map(row => (isRecord(row) ? row : {}));
  const wanted = records.flatMap(record => chosen ?? Object.keys(record));
  const columns = Object.keys(Object.fromEntries(wanted.map(name => [name, true]))).map(name => [
    name,
    ...records.map(record => (Object.hasOwn(record, name) ? cell(record[name]) : '')),
  ]);
  if (!chosen && !rows.every(isRecord)) {
    columns.push(['Values', ...rows.map(row => (isRecord(row) ? '' : cell(row)))]);
  }
  return [['(index)', ...Object.keys(data)], ...columns];
}

/** @param {object} data @param {unknown} chosen */
function table(data, chosen) {
  if (chosen !== undefined && !Array.isArray(chosen))
    throw host.badArgument('the columns are no array');
  if ('next' in data && Symbol.iterator in data) host.unsupported('console.table of an iterator');
  const columns = columnsOf(data, chosen);
  const widths = columns.map(column => Math.max(...column.map(textWidth)));
  /** @param {string} corners */
  const rule = ([left, middle, right]) =>
    left + widths.map(width => '─'.repeat(width + 2)).join(middle) + right;
  const [heading, ...body] = columns[0].map((_, row) => {
    const cells = columns.map(
      (column, at) => column[row] + ' '.repeat(widths[at] - textWidth(column[row])),
    );
    return `│ ${cells.join(' │ ')} │`;
  });
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

module.exports = table;
