// Where Node breaks the lines of a printed container, and how it quotes a string.
const host = require('../host');

const LINE_WIDTH = 80;
const MOST_COLUMNS = 12;
const SEPARATOR = ', '.length;

/** @type {Record<string, string>} */
const ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };

/** @param {string} text */
function quote(text) {
  const marks = text.includes('${') ? ["'", '"'] : ["'", '"', '`'];
  const mark = marks.find(candidate => !text.includes(candidate)) ?? "'";
  const escaped = text.replace(/[\x00-\x1f\x7f-\x9f\\'\ud800-\udfff]/gu, character => {
    if (character === "'") return mark === "'" ? "\\'" : "'";
    const code = character.charCodeAt(0).toString(16);
    if (code.length > 2) return `\\u${code}`;
    return ESCAPES[character] ?? `\\x${code.toUpperCase().padStart(2, '0')}`;
  });
  return mark + escaped + mark;
}

/** A long string is cut after each of its line breaks.
 * @param {string} text @param {number} indent */
function quoteLines(text, indent) {
  if (text.length > 10000) host.unsupported('printing so long a string inside a container');
  const isLong = text.length > 16 && text.length > LINE_WIDTH - indent - 4;
  const pieces = isLong ? text.split(/(?<=\n)/) : [text];
  return pieces.map(quote).join(` +\n${' '.repeat(indent + 2)}`);
}

/** @param {number[]} numbers */
const sum = numbers => numbers.reduce((total, number) => total + number, 0);

/**
 * Sets the short items of a long array in rows, as a block that is roughly square.
 * @param {string[]} items @param {number} indent @param {boolean} alignRight
 * @param {number} lineCount the items, and any line about those left out
 * @returns {string[] | undefined} undefined if they do not suit that
 */
function inColumns(items, indent, alignRight, lineCount) {
  if (items.some(item => /[^\n -~\xa0-\u02ff]/.test(item))) {
    host.unsupported('printing a long array of text whose width depends on the font');
  }
  const widths = items.map(item => item.length + SEPARATOR);
  const widest = Math.max(...widths);
  const areAlike = sum(widths) / widest > 5 || widest - SEPARATOR <= 6;
  if (widest * 3 + indent >= LINE_WIDTH || !areAlike) return undefined;

  const slack = Math.sqrt(widest - sum(widths) / lineCount);
  const cell = Math.max(widest - 3 - slack, 1);
  const square = Math.round(Math.sqrt(2.5 * cell * items.length) / cell);
  const columns = Math.min(square, Math.floor((LINE_WIDTH - indent) / widest), MOST_COLUMNS);
  if (columns <= 1) return undefined;

  /** @param {number} column */
  const widthOf = column => Math.max(...widths.filter((_, index) => index % columns === column));
  const rows = [];
  for (let start = 0; start < items.length; start += columns) {
    const cells = items.slice(start, start + columns).map((item, column, row) => {
      const text = alignRight ? item.padStart(widthOf(column) - SEPARATOR) : item;
      return column === row.length - 1 ? text : `${text}, `.padEnd(widthOf(column));
    });
    rows.push(cells.join(''));
  }
  return rows;
}

/**
 * @param {string} open with what stands before the bracket @param {string[]} entries
 * @param {string} close @param {number} indent @param {boolean} mayShareLine
 * @param {number} uncounted characters of `open` that Node leaves out of the width
 */
function enclose(open, entries, close, indent, mayShareLine, uncounted) {
  const width = sum(entries.map(entry => entry.length + SEPARATOR)) + indent + open.length + 10;
  const isFlat = !open.includes('\n') && !entries.some(entry => entry.includes('\n'));
  if (mayShareLine && isFlat && width - uncounted <= LINE_WIDTH) {
    return `${open} ${entries.join(', ')} ${close}`;
  }
  const margin = `\n${' '.repeat(indent)}`;
  return `${open}${margin}  ${entries.join(`,${margin}  `)}${margin}${close}`;
}

module.exports = { quote, quoteLines, inColumns, enclose };
