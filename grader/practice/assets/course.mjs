// The exercises that the page holds. Each has one program, or one for each of its variants.
import { all } from '../../report/assets/stepper.mjs';
import { element, copies, one } from './dom.mjs';
import { Judge } from './judge.mjs';
import { Reader } from './reader.mjs';

/** @type {import('./lines.mjs').Words} */
export const WORDS = JSON.parse(one(document, '#words').textContent ?? '');

export class Program {
  /**
   * @param {Exercise} exercise
   * @param {HTMLTemplateElement} template
   */
  constructor(exercise, template) {
    const { label = '', digest, tests = '' } = template.dataset;
    this.exercise = exercise;
    this.content = template.content;
    this.address = `#${label.split('/').map(encodeURIComponent).join('/')}`;
    this.id = `${label} ${digest}`;
    /** The beliefs that would give a wrong answer here. */
    this.tests = tests.split(' ').filter(Boolean);
  }

  /** Parsed only when the program is opened. */
  open() {
    /** @type {import('./judge.mjs').Forecast} */
    const forecast = JSON.parse(one(this.content, '.forecast').textContent ?? '');
    return { forecast, judge: new Judge(forecast, WORDS), reader: new Reader(forecast, WORDS) };
  }

  /**
   * An order's run, as a stepper takes it, and the row in which one of its lines is printed.
   * @param {import('./judge.mjs').Legal} order
   * @param {number} line past the printed ones, it means the ending
   */
  run(order, line) {
    const run = element('div', 'run', ...copies(this.content, `[data-run="${order.run}"] > *`), ...copies(this.content, '.program > .source'));
    const index = order.prints?.[line] ?? Infinity;
    const print = all(run, '.prints [data-index]').find((each) => Number(each.dataset.index) >= index);
    const row = /** @type {HTMLElement} */ (print?.closest('tr') ?? one(run, '.ending'));
    return { run, row, print: Number(print?.dataset.index) === index ? print : undefined };
  }
}

export class Exercise {
  /** @param {HTMLElement} entry in the list of exercises */
  constructor(entry) {
    this.entry = entry;
    this.title = one(entry, '.title').textContent ?? '';
    this.programs = all(entry, 'template').map((template) => new Program(this, /** @type {HTMLTemplateElement} */ (template)));
  }
}

export const EXERCISES = all(document, '.exercises > li').map((entry) => new Exercise(entry));
export const PROGRAMS = EXERCISES.flatMap((exercise) => exercise.programs);
