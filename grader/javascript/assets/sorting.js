// Sorting with a comparator. One that prints, or that contradicts itself, shows the algorithm.
const host = require('../host');

/** @typedef {(a: any, b: any) => any} Comparator */

/** From this length on, V8 merges several runs. */
const LONG = 64;

/** Turns the run that `items` begin with upwards, and returns its length.
 * @param {unknown[]} items @param {Comparator} compare */
function firstRun(items, compare) {
  /** @param {number} index */
  const fallsAt = index => +compare(items[index], items[index - 1]) < 0;
  const falls = fallsAt(1);
  let length = 2;
  while (length < items.length && fallsAt(length) === falls) length++;
  if (falls) items.unshift(...items.splice(0, length).reverse());
  return length;
}

/** A binary insertion sort.
 * @param {unknown[]} items @param {Comparator} compare @param {boolean} seeksRun */
function sortShort(items, compare, seeksRun) {
  const ready = seeksRun && items.length > 1 ? firstRun(items, compare) : 1;
  for (let next = ready; next < items.length; next++) {
    let low = 0;
    for (let high = next; low < high;) {
      const middle = (low + high) >> 1;
      if (+compare(items[next], items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    items.splice(low, 0, ...items.splice(next, 1));
  }
}

/** Stable sorts agree if the comparator is consistent, so the engine's will do if it is.
 * @template {ArrayLike<unknown>} T @param {T} sorted @param {Comparator} compare */
function confirmed(sorted, compare) {
  if (host.quirk()) host.sort.call(Array.from(sorted).reverse(), compare); // V8 makes other calls
  for (let index = 1; index < sorted.length && sorted[index] !== undefined; index++) {
    const [first, second] = [sorted[index - 1], sorted[index]];
    if (Object.is(first, second)) continue;
    const order = Math.sign(compare(first, second));
    if (order > 0 || order !== -Math.sign(compare(second, first))) {
      host.refuse(
        `the comparator contradicts itself, which on a typed array or on ${LONG} items or more ` +
          'has no result that loopgrade can predict. Return a number that is negative, zero or ' +
          'positive, as a - b does',
      );
    }
  }
  return sorted;
}

/** The comparator never sees undefined or a hole; they go last, in that order.
 * @param {unknown[]} list @param {Comparator} compare @param {number} runsFrom */
function sortInPlace(list, compare, runsFrom) {
  /** @type {unknown[]} */
  const present = [];
  Array.prototype.forEach.call(list, item => present.push(item));
  const items = present.filter(item => item !== undefined);
  const takesFewestCalls = items.length < LONG || (items.length < LONG ** 2 && host.quirk() === 1);
  if (takesFewestCalls) sortShort(items, compare, items.length >= runsFrom);
  else confirmed(host.sort.call(items, compare), compare);
  for (let index = 0; index < list.length; index++) {
    if (index < present.length) list[index] = items[index];
    else delete list[index];
  }
  return list;
}

module.exports = {
  /** @param {unknown[]} list @param {Comparator} compare */
  sort: (list, compare) => sortInPlace(list, compare, host.sortSeeksRunFrom),
  /** @param {unknown[]} list @param {Comparator} compare */
  toSorted(list, compare) {
    const copy = Array.from({ length: list.length }, (_, index) => list[index]);
    return sortInPlace(copy, compare, 0);
  },
  confirmed,
};
