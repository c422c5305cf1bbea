// Sorts and filters the list of students. The page is complete without this.

const table = /** @type {HTMLTableElement} */ (document.querySelector('.students'));
const filter = /** @type {HTMLInputElement} */ (document.querySelector('#students input'));
const headings = [...table.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Sorts by a column, or turns its order round.
 * @param {HTMLTableCellElement} heading
 */
function sortBy(heading) {
  const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const each of headings) each.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');

  /** @type {(left: string, right: string) => number} */
  const compare = heading.dataset.sort === 'number' ? (left, right) => +left - +right : collator.compare;
  const keyed = rows.map((row) => ({ row, key: row.cells[heading.cellIndex].textContent ?? '' }));
  keyed.sort((left, right) => sign * compare(left.key, right.key));
  const body = document.createElement('tbody');
  for (const { row } of keyed) body.append(row);
  table.tBodies[0].replaceWith(body);
}

for (const heading of headings.filter((each) => each.dataset.sort)) {
  const button = document.createElement('button');
  button.append(...heading.childNodes);
  button.addEventListener('click', () => sortBy(heading));
  heading.append(button);
}

/**
 * Without letter case or accents. A stroke, as in đ, does not come off a letter by itself.
 * @param {string} text
 */
function plain(text) {
  const apart = text.toLowerCase().normalize('NFKD').replace(/\p{M}/gu, '');
  return apart.replace(/[đłøħı]/g, (letter) => 'dlohi'['đłøħı'.indexOf(letter)]);
}

const searchable = rows.map((row) => ({ row, text: plain(row.textContent ?? '') }));

function applyFilter() {
  const wanted = plain(filter.value.trim());
  for (const { row, text } of searchable) row.hidden = !text.includes(wanted);
}

filter.hidden = false;
filter.addEventListener('input', applyFilter);
// After Back, the browser puts the text back in the field with no event of the field's own.
window.addEventListener('pageshow', () => setTimeout(applyFilter));
