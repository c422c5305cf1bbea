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

filter.hidden = false;
filter.addEventListener('input', () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !row.textContent?.toLowerCase().includes(wanted);
});
