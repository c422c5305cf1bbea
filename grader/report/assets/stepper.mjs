// Turns a table of steps into a stepper. The table stays, for printing.
// Every word comes from the page, which is in the student's language.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @template {Node} T
 * @param {T} node
 * @returns {T}
 */
export function copy(node) {
  return /** @type {T} */ (node.cloneNode(true));
}

/**
 * Scrolls a panel, and never the page, until one of its lines can be seen.
 * @param {HTMLElement} panel
 * @param {HTMLElement | undefined} line
 */
function reveal(panel, line) {
  if (!line) return;
  const top = line.offsetTop - panel.scrollTop;
  if (top < 0 || top + line.offsetHeight > panel.clientHeight) {
    panel.scrollTop = line.offsetTop - panel.clientHeight / 3;
  }
}

export class Stepper {
  /**
   * @param {HTMLElement} run holds the source and the table
   * @param {HTMLTemplateElement} template
   */
  constructor(run, template) {
    this.view = copy(all(template.content, '.stepper')[0]);
    this.rows = all(run, '.steps tbody tr');
    this.departure = all(run, '.departure');
    this.slider = /** @type {HTMLInputElement} */ (this.part('input'));
    this.slider.max = String(this.rows.length - 1);
    this.index = 0;
    this.part('.code').append(copy(all(run, '.source')[0]));
    this.dropUnused(run);
    this.listen();
    this.show(0); // before it is in the page, where scrolling would lay the whole page out
    run.append(this.view);
    run.classList.add('is-live');
  }

  /** @param {string} selector */
  part(selector) {
    return all(this.view, selector)[0];
  }

  /**
   * A rare phase or queue is shown only for a run that uses it.
   * @param {HTMLElement} run
   */
  dropUnused(run) {
    const used = all(run, '[data-phase], [data-queue]');
    for (const part of all(this.view, '.rare')) {
      const { phase, queue } = part.dataset;
      if (!used.some((each) => each.dataset.phase === phase && each.dataset.queue === queue)) part.remove();
    }
  }

  listen() {
    const focus = this.rows.findIndex((row) => row.classList.contains('focus'));
    this.part('.to-focus').hidden = focus < 0;
    this.part('.to-focus').addEventListener('click', () => this.show(focus));
    this.part('.back').addEventListener('click', () => this.show(this.index - 1));
    this.part('.next').addEventListener('click', () => this.show(this.index + 1));
    this.slider.addEventListener('input', () => this.show(this.slider.valueAsNumber));
    this.view.tabIndex = -1; // a click anywhere in it lets the keys work
    this.view.addEventListener('keydown', (event) => {
      /** @type {Record<string, number>} */
      const targets = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: Infinity };
      if (event.key in targets && !event.altKey && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        this.show(targets[event.key]);
      }
    });
  }

  /** @param {number} index */
  show(index) {
    const last = this.rows.length - 1; // the ending, which is no step
    this.index = Math.max(0, Math.min(index, last));
    const row = this.rows[this.index];
    const step = this.rows[Math.min(this.index, last - 1)];
    const label = row.dataset.label ?? '';
    this.part('.counter').textContent = label;
    this.slider.valueAsNumber = this.index;
    this.slider.setAttribute('aria-valuetext', label);
    // A button that was really disabled would drop the keyboard's focus.
    this.part('.back').setAttribute('aria-disabled', String(this.index === 0));
    this.part('.next').setAttribute('aria-disabled', String(this.index === last));

    const remarks = row.classList.contains('focus') ? this.departure : [];
    this.part('.now').replaceChildren(...[...all(row, '.story p'), ...remarks].map(copy));
    this.showPhase(row.dataset.phase || step.dataset.phase);
    this.showSource(row);
    this.showQueues(step);
    this.showOutput(row);
  }

  /** @param {string | undefined} phase */
  showPhase(phase) {
    for (const each of all(this.view, '.phases li')) {
      if (each.dataset.phase === phase) each.setAttribute('aria-current', 'step');
      else each.removeAttribute('aria-current');
    }
  }

  /** @param {HTMLElement} row */
  showSource(row) {
    const running = Number(row.dataset.line);
    const printing = all(row, '.prints li').map((line) => Number(line.dataset.line));
    const lines = all(this.view, '.source li');
    lines.forEach((line, index) => {
      line.classList.toggle('running', index + 1 === running);
      line.classList.toggle('printing', printing.includes(index + 1));
    });
    reveal(this.part('.source'), lines[(running || printing[0]) - 1]);
  }

  /** @param {HTMLElement} row */
  showQueues(row) {
    const lists = all(row, '[data-queue]');
    for (const slot of all(this.view, '.queues dd')) {
      slot.replaceChildren(...lists.filter((list) => list.dataset.queue === slot.dataset.queue).map(copy));
    }
  }

  /** @param {HTMLElement} row */
  showOutput(row) {
    const earlier = this.rows.slice(0, this.index).flatMap((each) => all(each, '.prints li')).map(copy);
    const fresh = all(row, '.prints li').map(copy);
    for (const line of fresh) line.classList.add('fresh');
    const output = this.part('.output');
    output.replaceChildren(...earlier, ...fresh);
    output.scrollTop = output.scrollHeight;
  }
}
