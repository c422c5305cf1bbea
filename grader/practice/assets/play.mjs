// The second way to play: what prints next? The queues move after each line.
import { all, copy } from '../../report/assets/stepper.mjs';
import { WORDS } from './course.mjs';
import { copies, element, onClick, one, say, stamp, templateNamed } from './dom.mjs';
import { BLANK, ENDINGS, NOTHING, OR, quote, shown } from './lines.mjs';
import { showVerdict, teach } from './predict.mjs';
import { layTiles, markUsedTiles, selectBlank } from './tiles.mjs';

export class Play {
  /** @param {import('./predict.mjs').Table} table */
  constructor(table) {
    const { forecast, judge, reader } = table.program.open();
    this.table = table;
    this.judge = judge;
    this.reader = reader;
    this.view = stamp('play');
    this.result = one(this.view, '.result');
    this.input = /** @type {HTMLInputElement} */ (one(this.view, 'input'));
    /** @type {string[]} */
    this.lines = [];
    this.slips = 0;

    const parts = templateNamed('stepper').content;
    one(this.view, '.board').prepend(...copies(parts, '.phases'));
    one(this.view, '.waiting').append(...copies(parts, '.queues'));
    this.dropUnused();
    layTiles(this.view, forecast.offer, ENDINGS, (text, isValue) => this.tap(text, isValue));
    onClick(this.view, '.ends', () => this.choose(undefined));
    onClick(this.view, '.enter', () => this.enter());
    onClick(this.view, '.tell', () => this.tell());
    this.input.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && !event.isComposing) this.enter();
    });
    this.showPhase('main');
  }

  dropUnused() {
    for (const part of all(this.view, '.rare')) {
      const { phase, queue } = part.dataset;
      if (!one(this.table.program.content, phase ? `[data-phase="${phase}"]` : `[data-queue="${queue}"]`)) part.remove();
    }
  }

  /**
   * What can come now. Undefined is the program's normal end.
   * @returns {(string | undefined)[]}
   */
  get possible() {
    return [...new Set(this.judge.following(this.lines).map((order) => order.lines[this.lines.length]))];
  }

  /** @type {(text: string, isValue: boolean) => void} */
  tap(text, isValue) {
    const { input } = this;
    input.value = isValue && input.value.includes(BLANK) ? input.value.replace(BLANK, () => text) : text;
    if (!selectBlank(input)) this.enter();
  }

  enter() {
    const typed = this.input.value.trim();
    if (!typed) return;
    this.input.value = this.reader.complete(typed);
    if (this.input.value !== typed && selectBlank(this.input)) return;
    const { lines, reason } = this.reader.row(this.input.value);
    if (reason || lines.length !== 1 || lines[0] === OR) {
      showVerdict(this.result, 'unreadable', say('unreadable'), reason ?? say('one-line'));
      return;
    }
    this.input.value = '';
    this.choose(lines[0] === NOTHING ? undefined : lines[0]);
  }

  tell() {
    this.slips++;
    this.table.progress.recordTry(this.table.program, []);
    this.advance(this.possible[0], 'readable');
  }

  choose(/** @type {string | undefined} */ next) {
    if (this.possible.includes(next)) return this.advance(next, 'correct');
    const { feedback, beliefs } = this.judge.refute(this.lines, next);
    this.slips++;
    this.table.progress.recordTry(this.table.program, beliefs);
    showVerdict(this.result, 'wrong', say('not-next'), feedback).scrollIntoView({ block: 'nearest' });
  }

  /** @type {(next: string | undefined, verdict: string) => void} */
  advance(next, verdict) {
    const rivals = this.possible.filter((line) => line !== next);
    const race = rivals.map((line) => (line ? say('rival', 0, quote(WORDS, line)) : say('rival-end'))).join('\n');
    const at = this.lines.length;
    const isOver = !next || ENDINGS.includes(next);
    if (next) {
      this.lines.push(next);
      const others = rivals.map((line) => element('span', 'rival', `${shown(WORDS, OR)} ${shown(WORDS, line ?? NOTHING)}`));
      one(this.view, '.printed').append(element('li', '', element('span', '', shown(WORDS, next)), ...others));
    }
    const orders = this.judge.following(this.lines).filter((order) => !isOver || order.lines.length === this.lines.length);
    const order = orders.find((each) => each.run !== undefined) ?? orders[0];
    const heading = isOver ? say(this.slips > 0 ? 'finished' : 'flawless') : say(verdict === 'correct' ? 'right' : 'told', 0, quote(WORDS, next));
    const card = showVerdict(this.result, isOver && this.slips > 0 ? 'readable' : verdict, heading, race);
    markUsedTiles(this.view, this.lines);
    this.showStep(order, at, card);
    if (isOver) this.finish(order, card);
  }

  showPhase(/** @type {string | undefined} */ phase) {
    for (const each of all(this.view, '.phases li')) {
      if (each.dataset.phase === phase) each.setAttribute('aria-current', 'step');
      else each.removeAttribute('aria-current');
    }
  }

  /** @type {(order: import('./judge.mjs').Legal, line: number, card: HTMLElement) => void} */
  showStep(order, line, card) {
    one(this.view, '.board').classList.toggle('untraced', order.run === undefined);
    if (order.run === undefined) return;
    const { row, print } = this.table.program.run(order, line);
    // Whether a callback throws, and what those that wait will print, are still to be found.
    all(row, '.threw, [data-queue] code').forEach((part) => part.remove());
    one(card, '.feedback').prepend(...copies(row, '.story p:not(.race, .fold)').slice(0, 2));
    this.showPhase(row.dataset.phase);
    all(this.table.view, '.program > .source li').forEach((each, index) => {
      each.classList.toggle('printing', index + 1 === Number(print?.dataset.line));
    });
    if (row.matches('.ending')) return;
    for (const slot of all(this.view, '.queues dd')) {
      const waited = all(slot, 'li').map((task) => task.textContent);
      slot.replaceChildren(...all(row, `[data-queue="${slot.dataset.queue}"]`).map(copy));
      all(slot, 'li').forEach((task) => task.classList.toggle('arrives', !waited.includes(task.textContent)));
    }
  }

  /** @type {(order: import('./judge.mjs').Legal, card: HTMLElement) => void} */
  finish(order, card) {
    const { program, progress, onward } = this.table;
    // One run does not answer a question about all of them.
    const isWhole = this.judge.required.length <= 1 && !this.judge.forecast.choices;
    if (this.slips === 0 && isWhole) progress.recordSuccess(program);
    one(this.view, '.picker').hidden = true;
    one(card, '.feedback').append(...(isWhole ? copies(program.content, '.explanation p') : [element('p', '', say('one-run'))]));
    const again = element('a', 'button again', say('again'));
    again.setAttribute('href', location.hash);
    const walk = element('button', 'button teach', say('walk'));
    walk.addEventListener('click', () => teach(this.table, this.judge, { order }));
    one(card, '.actions').append(walk, again);
    card.append(onward());
    card.focus();
  }
}
