// The answer as it is built: one or more orders, each a list of rows that ends in an empty one.
import { all } from '../../report/assets/stepper.mjs';
import { WORDS } from './course.mjs';
import { announce, onClick, one, say, stamp } from './dom.mjs';
import { BLANK, ENDINGS, NOTHING, OR } from './lines.mjs';
import { layTiles, markUsedTiles, selectBlank } from './tiles.mjs';

const inputsOf = (/** @type {ParentNode} */ parent) => /** @type {HTMLInputElement[]} */ (all(parent, 'input'));
const isFilled = (/** @type {HTMLInputElement} */ input) => input.value.trim() !== '';
const rowOf = (/** @type {HTMLElement} */ input) => /** @type {HTMLElement} */ (input.closest('li'));

export class Editor {
  /**
   * @param {HTMLElement} view
   * @param {import('./reader.mjs').Reader} reader
   * @param {string[][]} draft
   * @param {{change: () => void, submit: () => void}} on
   */
  constructor(view, reader, draft, on) {
    this.view = view;
    this.reader = reader;
    this.on = on;
    /** The order to which tiles go. */
    this.current = (draft.length > 0 ? draft : [[]]).map((rows) => this.addOrder(rows))[0];
    layTiles(view, reader.forecast.offer, [...ENDINGS, NOTHING], (text, isValue) => this.addTile(text, isValue));
    onClick(view, '.add-order', () => this.beginOrder([]));
    this.tidy();
  }

  get orders() {
    return all(this.view, '.draft');
  }

  /** The inputs that hold something, for each order that has any. */
  get filled() {
    return this.orders.map((order) => inputsOf(order).filter(isFilled)).filter((inputs) => inputs.length > 0);
  }

  get texts() {
    return this.filled.map((inputs) => inputs.map((input) => input.value));
  }

  get isFull() {
    return this.orders.length >= WORDS.illegal.length;
  }

  addOrder(/** @type {string[]} */ texts) {
    const order = stamp('draft');
    one(order, 'ol').append(...[...texts, ''].map((text) => this.newRow(text)));
    for (const event of ['focusin', 'click']) {
      order.addEventListener(event, () => {
        this.current = order;
        this.tidy();
      }, true);
    }
    onClick(order, '.copy', () => this.beginOrder(inputsOf(order).filter(isFilled).map((input) => input.value)));
    onClick(order, '.clear', () => {
      order.remove();
      this.current = this.orders.pop() ?? this.addOrder([]);
      this.changed();
      this.current.focus();
    });
    one(this.view, '.drafts').append(order);
    return order;
  }

  beginOrder(/** @type {string[]} */ texts) {
    if (this.isFull) return;
    this.current = this.addOrder(texts);
    this.changed();
    announce(say('order', this.orders.length));
  }

  newRow(/** @type {string} */ text) {
    const row = stamp('row');
    const [input] = inputsOf(row);
    input.value = text;
    input.addEventListener('input', () => this.changed());
    input.addEventListener('keydown', (event) => this.press(event, input));
    input.addEventListener('paste', (event) => this.paste(event, input));
    onClick(row, '.raise', () => this.move(row, -1));
    onClick(row, '.remove', () => {
      row.remove();
      this.changed();
      this.current.focus({ preventScroll: true });
    });
    return row;
  }

  /** Adds a row to the current order, and returns its input. */
  append(/** @type {string} */ text) {
    const row = this.newRow(text);
    one(this.current, 'li:last-child').before(row);
    return inputsOf(row)[0];
  }

  /** @type {(text: string, isValue: boolean) => void} */
  addTile(text, isValue) {
    const last = inputsOf(this.current).filter(isFilled).pop();
    const fillsBlank = isValue && last?.value.includes(BLANK);
    const input = fillsBlank && last ? last : this.append(text);
    if (fillsBlank) input.value = input.value.replace(BLANK, () => text);
    this.changed();
    announce(say('added', inputsOf(this.current).indexOf(input) + 1, input.value));
    selectBlank(input);
  }

  /** The neighbour is what moves, so that the row keeps the focus. */
  move(/** @type {HTMLElement} */ row, /** @type {number} */ by) {
    const rows = all(this.current, 'li').slice(0, -1);
    const to = rows.indexOf(row) + by;
    if (!rows.includes(row) || !rows[to]) return;
    row[by < 0 ? 'after' : 'before'](rows[to]);
    this.changed();
    announce(say('added', to + 1, inputsOf(row)[0].value));
  }

  enter(/** @type {HTMLInputElement} */ input) {
    const row = rowOf(input);
    if (!isFilled(input)) return this.on.submit();
    if (this.reader.reserved(input.value) === OR) {
      row.remove();
      this.beginOrder([]);
      return inputsOf(this.current)[0].focus();
    }
    const completed = this.reader.complete(input.value.trim());
    const isNew = completed !== input.value;
    input.value = completed;
    if (!(isNew && selectBlank(input))) {
      const next = inputsOf(this.current)[inputsOf(this.current).indexOf(input) + 1];
      if (isFilled(next)) row.after(this.newRow(''));
      inputsOf(row.nextElementSibling ?? row)[0].focus();
    }
    this.changed();
  }

  /** @type {(event: KeyboardEvent, input: HTMLInputElement) => void} */
  press(event, input) {
    const inputs = inputsOf(this.current);
    const index = inputs.indexOf(input);
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.isComposing) return;
    if (event.key === 'Enter') {
      if (event.ctrlKey || event.metaKey) this.on.submit();
      else this.enter(input);
    } else if (by && event.altKey) {
      this.move(rowOf(input), by);
    } else if (by) {
      inputs[index + by]?.focus();
    } else if (event.key === 'Backspace' && input.value === '' && inputs.length > 1) {
      inputs[index > 0 ? index - 1 : 1].focus();
      rowOf(input).remove();
      this.changed();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @type {(event: ClipboardEvent, input: HTMLInputElement) => void} */
  paste(event, input) {
    const MOST_ROWS = 300;
    const texts = (event.clipboardData?.getData('text') ?? '').split(/[\r\n]+/, MOST_ROWS).filter((text) => text.trim());
    if (texts.length < 2) return;
    event.preventDefault();
    let before = rowOf(input);
    for (const text of texts) {
      if (this.reader.reserved(text) === OR && !this.isFull) {
        this.current = this.addOrder([]);
        before = one(this.current, 'li');
      } else {
        before.before(this.newRow(text));
      }
    }
    this.changed();
    inputsOf(before)[0].focus();
  }

  changed() {
    this.unmark();
    this.tidy();
    this.on.change();
  }

  /** Keeps an empty row at the end of each order, and the names in step with the places. */
  tidy() {
    this.orders.forEach((order, number, orders) => {
      const last = inputsOf(order).pop();
      if (!last || last.value !== '') one(order, 'ol').append(this.newRow(''));
      const name = orders.length > 1 ? say('order', number + 1) : say('output');
      one(order, '.name').textContent = name;
      order.setAttribute('aria-label', name);
      order.classList.toggle('current', order === this.current);
      inputsOf(order).forEach((input, index) => input.setAttribute('aria-label', say('line', index + 1)));
    });
    one(this.view, '.add-order').hidden = this.isFull;
    markUsedTiles(this.view, inputsOf(this.current).map((input) => input.value));
  }

  unmark() {
    for (const input of inputsOf(one(this.view, '.drafts'))) {
      delete rowOf(input).dataset.mark;
      input.removeAttribute('aria-invalid');
    }
  }

  /**
   * @param {number} order an index into `filled`
   * @param {number} wrong the first row that is not right; past the last if the order stops early
   * @param {boolean} marksRight whether the rows before it are known to be right
   */
  mark(order, wrong, marksRight) {
    const inputs = this.filled[order];
    const empty = inputsOf(inputs[0].closest('ol') ?? this.current).slice(-1);
    if (marksRight) inputs.slice(0, wrong).forEach((input) => (rowOf(input).dataset.mark = 'right'));
    const input = [...inputs, ...empty][wrong];
    input?.setAttribute('aria-invalid', 'true');
    if (input) rowOf(input).dataset.mark = 'wrong';
  }
}
