// V8's words for what JSON.parse and JSON.stringify cannot take.
const host = require('../host');

const CONTEXT = 10;
const KEYWORDS = ['true', 'false', 'null'];
/** What results from passing a value that is no text. */
const QUOTED_WHOLE = ['undefined', 'NaN', 'Infinity', '[object Object]'];

/** Reads JSON only to throw the message for its first fault. */
class Reader {
  at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @param {RegExp} pattern sticky */
  take(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.test(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  /** @param {string} mark */
  takeMark(mark) {
    this.take(/[ \t\r\n]*/y);
    const found = this.text[this.at] === mark;
    if (found) this.at++;
    return found;
  }

  /** @param {string} problem */
  placed(problem, where = 'in') {
    const lines = this.text.slice(0, this.at).split(/\r\n?|\n/);
    const place = ` (line ${lines.length} column ${lines[lines.length - 1].length + 1})`;
    return `${problem} ${where} JSON at position ${this.at}${host.nodeMajor < 22 ? '' : place}`;
  }

  unexpected() {
    const { text, at } = this;
    if (at >= text.length) return 'Unexpected end of JSON input';
    if (text[at] === '"') return this.placed('Unexpected string');
    if (/[-\d]/.test(text[at])) return this.placed('Unexpected number');
    if (QUOTED_WHOLE.includes(text)) return `"${text}" is not valid JSON`;
    const isLong = text.length > 2 * CONTEXT;
    const cutsStart = isLong && at >= CONTEXT;
    const cutsEnd = isLong && at < text.length - CONTEXT;
    const shown = text.slice(cutsStart ? at - CONTEXT : 0, cutsEnd ? at + CONTEXT : undefined);
    const quoted = `${cutsStart ? '...' : ''}"${shown}"${cutsEnd ? '...' : ''}`;
    return `Unexpected token '${text[at]}', ${quoted} is not valid JSON`;
  }

  /** From after its opening quote. */
  string() {
    this.take(/(?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*/y);
    if (this.take(/"/y)) return;
    if (this.at === this.text.length) throw this.placed('Unterminated string');
    if (!this.take(/\\/y)) throw this.placed('Bad control character in string literal');
    if (this.take(/u[\da-fA-F]*/y)) throw this.placed('Bad Unicode escape');
    if (this.text.charCodeAt(this.at) <= 0xff) throw this.placed('Bad escaped character');
    throw this.unexpected();
  }

  number() {
    this.take(/-/y);
    if (this.take(/0(?=\d)/y)) throw this.unexpected();
    if (!this.take(/\d+/y)) throw this.placed('No number after minus sign');
    if (this.take(/\./y) && !this.take(/\d+/y)) throw this.placed('Unterminated fractional number');
    if (this.take(/e[-+]?/iy) && !this.take(/\d+/y)) {
      throw this.placed('Exponent part is missing a number');
    }
  }

  object() {
    if (this.takeMark('}')) return;
    let isFirst = true;
    do {
      if (!this.takeMark('"')) {
        const name = isFirst ? "property name or '}'" : 'double-quoted property name';
        throw this.placed(`Expected ${name}`);
      }
      this.string();
      if (!this.takeMark(':')) {
        const isVague = !isFirst && host.nodeMajor < 22;
        throw isVague ? this.unexpected() : this.placed("Expected ':' after property name");
      }
      this.value();
      isFirst = false;
    } while (this.takeMark(','));
    if (!this.takeMark('}')) throw this.placed("Expected ',' or '}' after property value");
  }

  array() {
    if (this.takeMark(']')) return;
    do this.value();
    while (this.takeMark(','));
    if (!this.takeMark(']')) throw this.placed("Expected ',' or ']' after array element");
  }

  value() {
    if (this.takeMark('{')) return this.object();
    if (this.takeMark('[')) return this.array();
    if (this.takeMark('"')) return this.string();
    if (this.take(/(?=[-\d])/y)) return this.number();
    const keyword = KEYWORDS.find(word => word[0] === this.text[this.at]);
    if (!keyword || ![...keyword].every(letter => this.take(new RegExp(letter, 'y')))) {
      throw this.unexpected();
    }
  }
}

/** @param {any} source */
function ofParse(source) {
  try {
    const reader = new Reader(`${source}`);
    reader.value();
    reader.take(/[ \t\r\n]*/y);
    if (reader.at === reader.text.length) return undefined;
    return reader.placed('Unexpected non-whitespace character', 'after');
  } catch (message) {
    return message;
  }
}

/** @typedef {{key: string, value: any}} Step */

/** The steps from an object back to itself. It looks at plain data alone, so that no code of the
 * program's runs twice, and gives null if it meets anything else.
 * @param {Step[]} path @returns {Step[] | null | undefined} */
function circleFrom(path) {
  const { value } = path[path.length - 1];
  if (typeof value !== 'object' || value === null || value instanceof host.Date) return undefined;
  if (host.isProxy(value) || 'toJSON' in value || !value.constructor?.name) return null;
  const first = path.findIndex(step => step.value === value);
  if (first < path.length - 1) return path.slice(first);
  for (const name of Object.keys(value)) {
    const member = Object.getOwnPropertyDescriptor(value, name);
    if (member?.get || !name) return null;
    const key = Array.isArray(value) ? `index ${name}` : `property '${name}'`;
    const circle = circleFrom([...path, { key, value: member?.value }]);
    if (circle !== undefined) return circle;
  }
  return undefined;
}

/** @param {unknown} value @param {string} fault in the engine's words */
function ofStringify(value, fault) {
  const circle = fault === 'circular reference' && circleFrom([{ key: '', value }]);
  if (!circle) return undefined;
  /** @param {Step} step */
  const kind = step => `object with constructor '${step.value.constructor.name}'`;
  const between = circle.slice(1, -1).map(step => `|     ${step.key} -> ${kind(step)}`);
  if (between.length > 3) between.splice(2, between.length - 3, '|     ...');
  return [
    'Converting circular structure to JSON',
    `--> starting at ${kind(circle[0])}`,
    ...between,
    `--- ${circle[circle.length - 1].key} closes the circle`,
  ].join('\n    ');
}

module.exports = { ofParse, ofStringify };
