// Lines and orders, in the form in which grade compares them.

export const OR = 'or';
export const NOTHING = '(nothing)';
export const ENDINGS = ['(crashes)', '(never ends)'];
export const BLANK = '…';

/**
 * The words that every exercise shares, from forecast_words().
 * @typedef {object} Words
 * @property {{line: string, shown: string, spellings: string[]}[]} reserved
 * @property {string[]} illegal by how many other orders are impossible too
 * @property {string} worstCounts
 * @property {string} partsAsMissed
 * @property {string} partsByStopping
 * @property {string} partsByGoingOn
 * @property {string} partsByLine
 * @property {string} partsForGoodAt
 * @property {string} otherText
 * @property {string} noValue
 * @property {string} notNothing
 * @property {string} notMeant
 * @property {string} several
 * @property {string} noLine
 */

/** @type {(left: string[], right: string[]) => number} */
export function sharedStart(left, right) {
  let count = 0;
  while (count < left.length && left[count] === right[count]) count++;
  return count;
}

/** @type {(order: string[], start: string[]) => boolean} */
export const startsWith = (order, start) => sharedStart(order, start) === start.length;

/** @type {(order: string[], line: string) => number} */
export const copiesOf = (order, line) => order.filter((each) => each === line).length;

/** @type {(left: string[], right: string[]) => boolean} */
export const isSame = (left, right) => left.length === right.length && startsWith(left, right);

/**
 * The first of the items that measure most.
 * @type {<T>(items: T[], measure: (item: T) => number) => T}
 */
export const best = (items, measure) => items.reduce((most, item) => (measure(item) > measure(most) ? item : most));

/** @type {(sentence: string, ...values: (string | number)[]) => string} */
export const fill = (sentence, ...values) => sentence.replace(/\{(\d)\}/g, (_, index) => String(values[index]));

/**
 * A line as the student writes it: an ending is in their language.
 * @type {(words: Words, line: string) => string}
 */
export const shown = (words, line) => words.reserved.find((each) => each.line === line)?.shown ?? line;

/** @type {(words: Words, line: string) => string} */
export function quote(words, line) {
  const LONGEST = 72;
  const characters = [...shown(words, line)];
  return `\`${characters.slice(0, LONGEST).join('')}${characters.length > LONGEST ? BLANK : ''}\``;
}

/**
 * A sentence that was written before its line was known; see WRONG_LINE in ahead.h.
 * @type {(words: Words, sentence: string, line: string) => string}
 */
export const about = (words, sentence, line) => sentence.replaceAll('`\uFDD0`', () => quote(words, line));
