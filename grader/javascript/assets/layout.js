// Where Node breaks the lines of a printed container, and how it quotes a string.
const host = require('../host');

const LINE_WIDTH = 80;
const MOST_COLUMNS = 15;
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
 * @param {string} text @param {number} indent @param {number} lineWidth */
function quoteLines(text, indent, lineWidth) {
  if (text.length > 10000) host.unsupported('printing so long a string inside a container');
  const isLong = text.length > 16 && text.length > lineWidth - indent - 4;
  const pieces = isLong ? text.split(/(?<=\n)/) : [text];
  return pieces.map(quote).join(` +\n${' '.repeat(indent + 2)}`);
}

/** How many columns of a terminal the text takes.
 * @param {string} text */
function textWidth(text) {
  if (!/[^ -~]/.test(text)) return text.length;
  if (text.includes('\x1b')) host.unsupported('aligning text that has escape sequences');
  const shown = text
    .normalize()
    .replace(/(?!\xad)[\p{Cc}\p{Cf}\p{Me}\p{Mn}\p{Emoji_Modifier}]/gu, '');
  /** @param {string} character */
  const isWide = character =>
    /\p{Emoji_Presentation}/u.test(character) || host.isWide(Number(character.codePointAt(0)));
  return sum([...shown].map(character => (isWide(character) ? 2 : 1)));
}

/** @param {number[]} numbers */
const sum = numbers => numbers.reduce((total, number) => total + number, 0);

/**
 * Sets the short items of a long array in rows, as a block that is roughly square.
 * @param {string[]} items @param {number} indent @param {boolean} alignRight
 * @param {number} lineCount the items, and any line about those left out
 * @param {{breakLength: number, compact: number}} options
 * @returns {string[] | undefined} undefined if they do not suit that
 */
function inColumns(items, indent, alignRight, lineCount, { breakLength, compact }) {
  const widths = items.map(item => textWidth(item) + SEPARATOR);
  const widest = Math.max(...widths);
  const areAlike = sum(widths) / widest > 5 || widest - SEPARATOR <= 6;
  if (widest * 3 + indent >= breakLength || !areAlike) return undefined;

  const slack = Math.sqrt(widest - sum(widths) / lineCount);
  const cell = Math.max(widest - 3 - slack, 1);
  const square = Math.round(Math.sqrt(2.5 * cell * items.length) / cell);
  const columns = Math.min(
    square,
    Math.floor((breakLength - indent) / widest),
    compact * 4,
    MOST_COLUMNS,
  );
  if (columns <= 1) return undefined;

  /** @param {number} column */
  const widthOf = column => Math.max(...widths.filter((_, index) => index % columns === column));
  const rows = [];
  for (let start = 0; start < items.length; start += columns) {
    const cells = items.slice(start, start + columns).map((item, column, row) => {
      const padding = ' '.repeat(widthOf(column) - widths[start + column]);
      const separator = column === row.length - 1 ? '' : ', ';
      return alignRight ? padding + item + separator : item + (separator && separator + padding);
    });
    rows.push(cells.join(''));
  }
  return rows;
}

/**
 * @param {string} open with what stands before the bracket @param {string[]} entries
 * @param {string} close @param {number} indent
 * @param {number} room the width within which the entries share a line
 */
function enclose(open, entries, close, indent, room) {
  const width = sum(entries.map(entry => entry.length + SEPARATOR)) + indent + open.length + 10;
  const line = `${open} ${entries.join(', ')} ${close}`;
  if (!line.includes('\n')) {
    if (
      line.includes('/') &&
      line.includes(host.folder) &&
      width - line.length + line.replaceAll(host.folder, '').length <= room
    ) {
      host.unsupported(
        'printing a path inside a small container, which may or may not fit a line,',
      );
    }
    if (width <= room) return line;
  }
  const margin = `\n${' '.repeat(indent)}`;
  return `${open}${margin}  ${entries.join(`,${margin}  `)}${margin}${close}`;
}

module.exports = { quote, quoteLines, textWidth, inColumns, enclose, LINE_WIDTH };
