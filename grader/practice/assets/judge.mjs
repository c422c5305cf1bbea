// Grades an answer from its exercise's forecast (grading/forecast.h). It knows nothing of Node:
// it only compares lists, as grading/score.c does, and looks up what the tutor said ahead of time.
import { ENDINGS, about, best, copiesOf, fill, isSame, quote, sharedStart, startsWith } from './lines.mjs';

/**
 * @typedef {import('./lines.mjs').Words} Words
 * @typedef {{lines: string[], run?: number, prints?: number[]}} Legal with its run, if it is traced
 * @typedef {{id: string, picksASide: boolean, fits: string, alsoFits: string, orders: string[][]}} Belief
 * @typedef {number[] | {then: Hints[], has?: string, copy?: number, nearest?: number[]}} Hints see ahead.h
 *
 * @typedef {object} Forecast
 * @property {number} partialCredit
 * @property {boolean} printsValues whether some line is a bare value, such as a number
 * @property {Legal[]} orders
 * @property {number[]} required empty if one order is asked for
 * @property {Belief[]} beliefs the most specific first
 * @property {string[]} lines the texts that are read as they stand
 * @property {string[]} spelled those of them that may be typed in another spelling
 * @property {{text: string, lines: string[], reason?: string}[]} readings of other likely texts
 * @property {string[]} phrases
 * @property {Record<string, Hints>} mistakes
 * @property {{lines: string[], text: string}[]} circumstances
 * @property {string[]} missedCounts by how many required orders were found
 * @property {string[][]} missedRaces by the required order that was missed, and a legal one given
 * @property {{lines: string[], values: string[]}} offer
 * @property {{label: string, lines: string[]}[]} [choices] if the student is to tick some
 * @property {[number, number[], string[]][]} [ticks] by a bit for each choice: share, hint, beliefs
 *
 * @typedef {{lines: string[], nearest: Legal, isLegal: boolean, earns: number}} Attempt
 * @typedef {{attempts: Attempt[], worst: Attempt, missed: Legal[], share: number}} Score
 * @typedef {{order: Legal, focus?: number, departure?: string}} Lesson the run to learn from
 * @typedef {{verdict: string, share: number, feedback: string, beliefs: string[], lesson: Lesson}} Grade
 */

const MOST_BELIEFS_NAMED = 3;

/** The kth copy of a line is a line of its own. */
function numberCopies(/** @type {string[]} */ lines) {
  const counts = new Map();
  return lines.map((line) => `${counts.set(line, (counts.get(line) ?? 0) + 1).get(line)} ${line}`);
}

/** Kendall's tau over the shared lines, times their share of the longer order. */
function likeness(/** @type {string[]} */ lines, /** @type {Legal} */ legal) {
  const placeOf = new Map(numberCopies(lines).map((line, place) => [line, place]));
  const places = numberCopies(legal.lines).flatMap((line) => placeOf.get(line) ?? []);
  let lead = 0; // of the right pairs over the wrong
  places.forEach((place, index) => {
    for (let earlier = 0; earlier < index; earlier++) lead += places[earlier] < place ? 1 : -1;
  });
  return places.length > 1 ? (2 * lead) / ((places.length - 1) * Math.max(lines.length, legal.lines.length)) : 0;
}

/** Ties go to the longer common start, then to the earlier order. */
function nearestOf(/** @type {string[]} */ lines, /** @type {Legal[]} */ orders) {
  const taus = orders.map((order) => likeness(lines, order));
  const most = Math.max(...taus);
  return best(orders.filter((_, index) => taus[index] === most), (order) => sharedStart(lines, order.lines));
}

/** The sum of tau when impossible orders are paired with missed ones, the best pair first. */
function pairUp(/** @type {Attempt[]} */ illegal, /** @type {Legal[]} */ missed) {
  const pairs = illegal.flatMap((given) => missed.map((order) => ({ given, order, tau: likeness(given.lines, order) })));
  const taken = new Set();
  let sum = 0;
  for (const { given, order, tau } of pairs.sort((a, b) => b.tau - a.tau)) {
    if (tau > 0 && !taken.has(given) && !taken.has(order)) {
      taken.add(given).add(order);
      sum += tau;
    }
  }
  return sum;
}

const verdictOf = (/** @type {number} */ share) => (share === 1 ? 'correct' : share > 0 ? 'partial' : 'wrong');

export class Judge {
  /**
   * @param {Forecast} forecast
   * @param {Words} words
   */
  constructor(forecast, words) {
    this.forecast = forecast;
    this.words = words;
    this.orders = forecast.orders;
    this.required = forecast.required.map((index) => this.orders[index]);
  }

  /** The legal orders that begin with these lines. */
  following(/** @type {string[]} */ start) {
    return this.orders.filter((order) => startsWith(order.lines, start));
  }

  /** The index of the first line that no legal order has there; -1 if the order is legal. */
  firstWrong(/** @type {string[]} */ lines) {
    if (this.orders.some((order) => isSame(order.lines, lines))) return -1;
    return Math.max(...this.orders.map((order) => sharedStart(lines, order.lines)));
  }

  /** @returns {Attempt} */
  attempt(/** @type {string[]} */ lines) {
    const legal = this.orders.find((order) => isSame(order.lines, lines));
    if (legal) return { lines, nearest: legal, isLegal: true, earns: 1 };
    const nearest = nearestOf(lines, this.orders);
    return { lines, nearest, isLegal: false, earns: this.forecast.partialCredit * Math.max(likeness(lines, nearest), 0) };
  }

  /** @returns {Score} */
  score(/** @type {string[][]} */ answer, required = this.required) {
    const attempts = answer.map((lines) => this.attempt(lines));
    const worst = best(attempts, (attempt) => -attempt.earns);
    const missed = required.filter((order) => !answer.some((lines) => isSame(lines, order.lines)));
    if (required.length === 0) return { attempts, worst, missed, share: worst.earns };
    const illegal = attempts.filter(
      (attempt, index) => !attempt.isLegal && answer.findIndex((lines) => isSame(lines, attempt.lines)) === index);
    const found = required.length - missed.length;
    const earned = found + this.forecast.partialCredit * pairUp(illegal, missed);
    return { attempts, worst, missed, share: earned / Math.max(found + illegal.length, required.length) };
  }

  spell(/** @type {number[]} */ phrases) {
    return phrases.map((index) => this.forecast.phrases[index]).join('');
  }

  /** What is first wrong with an impossible order. */
  hint(/** @type {string[]} */ lines) {
    const { mistakes } = this.forecast;
    const at = this.firstWrong(lines);
    const place = `${this.orders.indexOf(this.following(lines.slice(0, at))[0])} ${at}`;
    const next = at < lines.length ? this.forecast.lines.indexOf(lines[at]) : 'end';
    let hints = mistakes[`${place} ${next}`] ?? mistakes[`${place} other`];
    while (!Array.isArray(hints)) {
      const { has, copy = 1, nearest, then } = hints;
      if (nearest) {
        const orders = nearest.map((index) => this.orders[index]);
        hints = then[orders.indexOf(nearestOf(lines, orders))];
      } else {
        hints = then[Number(has ? copiesOf(lines, has) >= copy : at + 1 < lines.length)];
      }
    }
    return about(this.words, this.spell(hints), lines[at] ?? '');
  }

  beliefs(/** @type {Score} */ { attempts, missed }) {
    return this.forecast.beliefs.filter(({ orders, picksASide }) => {
      const yields = (/** @type {{lines: string[]}} */ { lines }) => orders.some((order) => isSame(order, lines));
      const seesOneSide = picksASide && missed.length > 0 && attempts.every(yields) && !missed.some(yields);
      return seesOneSide || attempts.some((attempt) => !attempt.isLegal && yields(attempt));
    });
  }

  whichOrder(/** @type {Score} */ { attempts, worst }) {
    const illegal = attempts.filter((attempt) => !attempt.isLegal).length;
    const which = fill(this.words.illegal[illegal - 1], attempts.indexOf(worst) + 1, attempts.length);
    return this.required.length > 0 ? which : `${which} ${this.words.worstCounts}`;
  }

  whatIsMissed(/** @type {Score} */ { attempts, missed }) {
    const count = this.forecast.missedCounts[this.required.length - missed.length];
    const legal = attempts.filter((attempt) => attempt.isLegal);
    if (legal.length === 0) return count;
    const given = best(legal, (attempt) => sharedStart(attempt.lines, missed[0].lines)).nearest;
    const race = this.forecast.missedRaces[this.required.indexOf(missed[0])][this.orders.indexOf(given)];
    return race ? `${count} ${race}` : count;
  }

  feedback(/** @type {Score} */ score, /** @type {Belief[]} */ beliefs) {
    const { attempts, worst, missed } = score;
    const paragraphs = [];
    if (!worst.isLegal) {
      if (attempts.length > 1) paragraphs.push(this.whichOrder(score));
      paragraphs.push(this.hint(worst.lines));
      paragraphs.push(this.forecast.circumstances.find(({ lines }) => isSame(lines, worst.lines))?.text);
    }
    if (missed.length > 0 && (this.required.length > 1 || worst.isLegal)) paragraphs.push(this.whatIsMissed(score));
    paragraphs.push(...beliefs.slice(0, MOST_BELIEFS_NAMED).map((belief, index) => (index ? belief.alsoFits : belief.fits)));
    return paragraphs.filter(Boolean).join('\n');
  }

  /**
   * The run nearest to a wrong order; else one that was missed; else one that was given.
   * @returns {Lesson}
   */
  lesson(/** @type {Score} */ { attempts, worst, missed }) {
    if (worst.isLegal && missed.length === 0) return { order: worst.nearest };
    const { words } = this;
    const order = worst.isLegal ? missed[0] : worst.nearest;
    const { lines } = worst.isLegal ? best(attempts, (attempt) => sharedStart(attempt.lines, order.lines)) : worst;
    const focus = sharedStart(lines, order.lines);
    const [given, printed] = [lines[focus], order.lines[focus]].map((line) => line && quote(words, line));
    const forGood = this.firstWrong(lines);
    const sentences = [
      worst.isLegal && words.partsAsMissed,
      given ? fill(printed ? words.partsByLine : words.partsByGoingOn, given, focus + 1, printed) : fill(words.partsByStopping, printed),
      focus < forGood && fill(words.partsForGoodAt, forGood + 1),
    ];
    return { order, focus, departure: sentences.filter(Boolean).join(' ') };
  }

  /**
   * @param {string[][]} answer at least one order
   * @returns {Grade}
   */
  grade(answer) {
    const score = this.score(answer);
    const beliefs = this.beliefs(score);
    return {
      verdict: verdictOf(score.share),
      share: score.share,
      feedback: score.share < 1 ? this.feedback(score, beliefs) : '',
      beliefs: beliefs.map((belief) => belief.id),
      lesson: this.lesson(score),
    };
  }

  /**
   * @param {boolean[]} ticked for each choice; at least one is
   * @returns {Grade}
   */
  gradeTicks(ticked) {
    const { choices = [], ticks = [] } = this.forecast;
    const [share, hint, beliefs] = ticks[ticked.reduce((bits, isTicked, index) => bits | (Number(isTicked) << index), 0) - 1];
    const possible = this.orders.filter((order) => choices.some(({ lines }) => isSame(lines, order.lines)));
    const score = this.score(choices.filter((_, index) => ticked[index]).map(({ lines }) => lines), possible);
    return { verdict: verdictOf(share), share, feedback: this.spell(hint), beliefs, lesson: this.lesson(score) };
  }

  /**
   * For one line at a time: why `next` cannot follow the legal `start`.
   * @param {string[]} start
   * @param {string | undefined} next undefined if the program is said to end
   */
  refute(start, next) {
    const lines = next ? [...start, next] : start;
    const goesOn = next && !ENDINGS.includes(next);
    const belief = this.forecast.beliefs.find(({ orders }) => orders.some((order) => (goesOn ? startsWith : isSame)(order, lines)));
    // The student has left nothing out yet, so the rest is taken to be right.
    const rests = this.following(start).map((order) => order.lines.slice(start.length));
    const rest = goesOn ? best(rests, (each) => Number(each.includes(next))) : [];
    const hint = this.hint([...lines, ...rest.filter((_, index) => index !== rest.indexOf(next ?? ''))]);
    return { feedback: belief ? `${hint}\n${belief.fits}` : hint, beliefs: belief ? [belief.id] : [] };
  }
}
