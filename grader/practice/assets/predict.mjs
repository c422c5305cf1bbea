// The first way to play: give the whole answer, and check it.
import { Stepper, all } from '../../report/assets/stepper.mjs';
import { WORDS } from './course.mjs';
import { copies, element, onClick, one, paragraphs, say, stamp, templateNamed } from './dom.mjs';
import { Editor } from './editor.mjs';
import { NOTHING, shown } from './lines.mjs';

/**
 * What both ways to play are given.
 * @typedef {object} Table
 * @property {import('./course.mjs').Program} program
 * @property {import('./progress.mjs').Progress} progress
 * @property {HTMLElement} view the whole exercise
 * @property {() => HTMLElement} onward links to what to do next
 */

/**
 * Shows the stepper, at the place where an answer parts from the run.
 * @type {(table: Table, judge: import('./judge.mjs').Judge, lesson: import('./judge.mjs').Lesson) => void}
 */
export function teach({ program, view }, judge, lesson) {
  const traced = judge.orders.find((order) => order.run !== undefined) ?? lesson.order;
  const { order, focus, departure = '' } = lesson.order.run === undefined ? { order: traced, focus: undefined } : lesson;
  const { run, row, print } = program.run(order, focus ?? 0);
  if (focus !== undefined) {
    row.classList.add('focus');
    print?.classList.add('departs');
    run.append(element('p', 'departure', ...paragraphs(departure)[0].childNodes));
  }
  const stepper = new Stepper(run, templateNamed('stepper'));
  const place = one(view, '.lesson');
  one(place, '.walk').replaceChildren(run, ...(focus === undefined ? [] : copies(program.content, '.explanation')));
  place.hidden = false;
  stepper.show(focus === undefined ? 0 : stepper.rows.indexOf(row));
  stepper.part('.next').focus({ preventScroll: true });
  place.scrollIntoView();
}

/**
 * Shows a verdict and its feedback in `place`.
 * @type {(place: HTMLElement, verdict: string, heading: string, feedback: string) => HTMLElement}
 */
export function showVerdict(place, verdict, heading, feedback) {
  const card = stamp('verdict');
  card.classList.add(verdict);
  one(card, '.word').append(...paragraphs(heading)[0].childNodes);
  one(card, '.feedback').append(...paragraphs(feedback));
  place.replaceChildren(card);
  return card;
}

export class Predict {
  /** @param {Table} table */
  constructor(table) {
    const { program, progress } = table;
    const { forecast, judge, reader } = program.open();
    this.table = table;
    this.judge = judge;
    this.reader = reader;
    this.view = stamp(forecast.choices ? 'which' : 'predict');
    this.result = one(this.view, '.result');
    one(this.view, '.ask').append(...copies(program.content, '.asked > *'));
    if (forecast.choices) {
      one(this.view, '.choices').append(...forecast.choices.map((choice) => this.newChoice(choice)));
      onClick(this.view, '.check', () => this.checkTicks());
      return;
    }
    /** @type {Editor} */
    const editor = new Editor(this.view, reader, progress.saved.drafts[program.id] ?? [], {
      change: () => {
        progress.keepDraft(program, editor.texts);
        this.outdate();
      },
      submit: () => this.checkOrders(editor),
    });
    onClick(this.view, '.check', () => this.checkOrders(editor));
  }

  /** The hint stays to be worked from, but the verdict is no longer this answer's. */
  outdate() {
    all(this.result, '.verdict').forEach((card) => card.classList.add('outdated'));
  }

  newChoice(/** @type {{label: string, lines: string[]}} */ { label, lines }) {
    const choice = stamp('choice');
    one(choice, 'b').textContent = label;
    one(choice, '.order').append(...(lines.length ? lines : [NOTHING]).map((line) => element('span', '', shown(WORDS, line), ' ')));
    choice.addEventListener('change', () => this.outdate());
    return choice;
  }

  checkTicks() {
    const ticked = all(this.view, '.choices input').map((box) => box.matches(':checked'));
    if (ticked.includes(true)) this.report(this.judge.gradeTicks(ticked));
    else this.refuse(say('tick'));
  }

  checkOrders(/** @type {Editor} */ editor) {
    editor.unmark();
    const readings = this.reader.answer(editor.texts);
    const doubtful = readings.find((reading) => reading.reason);
    if (doubtful) editor.mark(readings.indexOf(doubtful), doubtful.rows[0], false);
    if (doubtful || readings.length === 0) return this.refuse(doubtful?.reason ?? say('empty'));
    readings.forEach(({ lines, rows }, order) => {
      const wrong = this.judge.firstWrong(lines);
      editor.mark(order, wrong < 0 ? Infinity : (rows[wrong] ?? editor.filled[order].length), true);
    });
    this.report(this.judge.grade(readings.map((reading) => reading.lines)));
  }

  refuse(/** @type {string} */ reason) {
    showVerdict(this.result, 'unreadable', say('unreadable'), reason).scrollIntoView({ block: 'nearest' });
  }

  report(/** @type {import('./judge.mjs').Grade} */ { verdict, share, feedback, beliefs, lesson }) {
    const { program, progress, view, onward } = this.table;
    if (verdict === 'correct') progress.recordSuccess(program);
    else progress.recordTry(program, beliefs.slice(0, 1));
    one(view, '.lesson').hidden = true;

    const card = showVerdict(this.result, verdict, say(verdict), feedback);
    if (verdict === 'partial') one(card, '.share').textContent = say('share', Math.min(99, Math.max(1, Math.round(share * 100))));
    if (verdict === 'correct') one(card, '.feedback').append(...copies(program.content, '.explanation p'));
    const button = element('button', 'button teach', say(verdict === 'correct' ? 'walk' : 'mistake'));
    button.addEventListener('click', () => teach(this.table, this.judge, lesson));
    one(card, '.actions').append(button);
    if (verdict === 'correct') card.append(onward());
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: 'nearest' });
  }
}
