// From typed rows to lines. A row holds one line and the student can mend it at once, so this
// guesses far less than grade does: what it does not know, it hands back.
import { BLANK, ENDINGS, NOTHING, OR, about, copiesOf, isSame } from './lines.mjs';

/**
 * @typedef {import('./judge.mjs').Forecast} Forecast
 * @typedef {import('./lines.mjs').Words} Words
 * @typedef {{lines: string[], reason?: string, fillsBlank?: boolean}} Reading with a reason if it cannot be read
 */

/** Without letter case, diacritics, spacing and punctuation, but for what is part of a number. */
export const fold = (/** @type {string} */ text) =>
  text.normalize('NFD').toLowerCase().replaceAll('đ', 'd').replace(/\p{M}|['"`]|[.,:;!](?!\d)/gu, '')
    .replace(/(\d\s(?=\d))|\s/g, '$1');

const wordsOf = (/** @type {string} */ text) => [...text.matchAll(/\p{L}+/gu)].map(([word]) => fold(word));

const isValue = (/** @type {string} */ text) => /^(-?\d{1,4}(\.\d+)?|undefined|null|true|false|NaN)$/i.test(text);

/** Whether `text` is `pattern` with anything, or nothing, for each blank. */
function fits(/** @type {string} */ pattern, /** @type {string} */ text) {
  const [first, ...parts] = pattern.split(BLANK).map(fold);
  const last = parts.pop();
  const folded = fold(text);
  if (last === undefined || !folded.startsWith(first)) return false;
  let at = first.length;
  for (const part of parts) {
    at = folded.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return folded.slice(at).endsWith(last);
}

export class Reader {
  /**
   * @param {Forecast} forecast
   * @param {Words} words
   */
  constructor(forecast, words) {
    this.forecast = forecast;
    this.words = words;
    const printed = new Set(forecast.orders.flatMap((order) => order.lines));
    this.blanked = [...printed].filter((line) => line.includes(BLANK)).sort((a, b) => b.length - a.length);
    this.printed = printed;
  }

  /** The ending, `or` or `(nothing)` that a text spells, in any language. */
  reserved(/** @type {string} */ text) {
    const bare = (/** @type {string} */ each) => fold(each).replace(/[()]/g, '');
    if (this.forecast.lines.includes(text) && !ENDINGS.includes(text)) return undefined;
    return this.words.reserved.find(({ spellings }) => spellings.some((each) => bare(each) === bare(text)))?.line;
  }

  /**
   * @param {string} typed not blank
   * @returns {Reading}
   */
  row(typed) {
    const { lines, spelled, readings, offer } = this.forecast;
    const text = typed.trim().normalize('NFC');
    const exact = lines.includes(text) ? text : this.reserved(text);
    if (exact) return { lines: [exact] };
    const reading = readings.find((each) => each.text === text);
    if (reading) return { ...reading, fillsBlank: this.blanked.includes(reading.lines[0]) };
    const alike = spelled.filter((line) => fold(line) === fold(text));
    if (alike.length === 1) return { lines: alike };
    const blanked = this.blanked.find((line) => fits(line, text));
    if (blanked) return { lines: [blanked], fillsBlank: true };

    const pattern = offer.lines.find((line) => fits(line, text));
    const lacksValue = text.includes(BLANK) || (pattern && fold(pattern.replaceAll(BLANK, '')) === fold(text));
    const sharesAWord = wordsOf(text).some((word) => lines.some((line) => wordsOf(line).includes(word)));
    if (!lacksValue && alike.length === 0 && ((pattern && sharesAWord) || isValue(text))) return { lines: [text] };
    return { lines: [], reason: about(this.words, lacksValue ? this.words.noValue : this.words.otherText, text) };
  }

  /**
   * @param {string[]} rows none blank
   * @returns {Reading & {rows: number[]}} `rows` has the row of each line, or else that in doubt
   */
  order(rows) {
    const readings = rows.map((row) => this.row(row));
    const doubtful = readings.findIndex((reading) => reading.reason);
    if (doubtful >= 0) return { ...readings[doubtful], rows: [doubtful] };
    const lines = readings.flatMap((reading) => reading.lines);
    const origins = readings.flatMap((reading, row) => reading.lines.map(() => row));
    // Nearly any text fits a blank, so one too many may be a remark.
    const spare = readings.findIndex(({ fillsBlank, lines: [line] }) => fillsBlank && copiesOf(lines, line) > this.mostCopies(line));
    if (spare >= 0) return { lines: [], reason: about(this.words, this.words.notMeant, rows[spare]), rows: [spare] };
    const seam = lines.includes(OR) ? lines.indexOf(OR) : this.secondOrder(lines);
    if (seam >= 0) return { lines: [], reason: about(this.words, this.words.several, OR), rows: [origins[seam]] };
    if (!lines.includes(NOTHING)) return { lines: this.withBlankLines(lines), rows: origins };
    const others = lines.filter((line) => line !== NOTHING);
    if (others.every((line) => ENDINGS.includes(line))) return { lines: others, rows: origins.slice(1) };
    const reason = about(this.words, this.words.notNothing, NOTHING);
    return { lines: [], reason, rows: [origins[lines.indexOf(NOTHING)]] };
  }

  mostCopies(/** @type {string} */ line) {
    return Math.max(...this.forecast.orders.map((order) => copiesOf(order.lines, line)));
  }

  /** Where lines begin to come again, if they look like two orders run together; else -1. */
  secondOrder(/** @type {string[]} */ lines) {
    const repeats = [...lines.keys()].filter((index) => {
      const most = this.mostCopies(lines[index]);
      return most > 0 && copiesOf(lines.slice(0, index), lines[index]) === most;
    });
    return repeats.length > 1 && this.forecast.orders.some((order) => lines.length >= 2 * order.lines.length) ? repeats[0] : -1;
  }

  /** Values alone, from a program that prints none, may be the places of its lines. */
  answer(/** @type {string[][]} */ orders) {
    const rows = orders.flat().map((row) => row.trim());
    const isAboutIt = this.forecast.printsValues || rows.some((row) => !isValue(row) || this.forecast.lines.includes(row));
    return orders.map((order) => (isAboutIt ? this.order(order) : { lines: [], reason: this.words.noLine, rows: [0] }));
  }

  /** A line that is all blank may be left out. */
  withBlankLines(/** @type {string[]} */ given) {
    const lacksNoOther = (/** @type {string[]} */ legal) => {
      let at = 0;
      return isSame(given, legal.filter((line) => (line === given[at] ? ++at : line !== BLANK)));
    };
    return (this.printed.has(BLANK) && this.forecast.orders.map((order) => order.lines).find(lacksNoOther)) || given;
  }

  /** The one line on offer that a half-typed text begins; else the text. */
  complete(/** @type {string} */ text) {
    const { lines, values } = this.forecast.offer;
    const begun = [...lines, ...values].filter((line) => fold(line).startsWith(fold(text)));
    return begun.length === 1 && this.row(text).reason ? begun[0] : text;
  }
}
