// The lines on offer, as buttons. Any may be used any number of times, or not at all.
import { all } from '../../report/assets/stepper.mjs';
import { WORDS } from './course.mjs';
import { element, one } from './dom.mjs';
import { BLANK, shown } from './lines.mjs';

/**
 * @param {HTMLElement} view has a place for each kind of tile
 * @param {{lines: string[], values: string[]}} offer
 * @param {string[]} endings
 * @param {(text: string, isValue: boolean) => void} choose
 */
export function layTiles(view, offer, endings, choose) {
  const kinds = { ...offer, endings: endings.map((line) => shown(WORDS, line)) };
  for (const [kind, texts] of Object.entries(kinds)) {
    const place = one(view, `.tiles.${kind}`);
    place.append(...texts.map((text) => {
      const tile = element('button', 'tile', text);
      tile.addEventListener('click', () => choose(text, kind === 'values'));
      return tile;
    }));
    place.hidden = texts.length === 0;
  }
  one(view, '.blank-help').hidden = !offer.lines.some((line) => line.includes(BLANK));
}

/** @type {(view: HTMLElement, used: string[]) => void} */
export function markUsedTiles(view, used) {
  for (const tile of all(view, '.tile')) tile.classList.toggle('used', used.includes(tile.textContent ?? ''));
}

/** Selects the first blank, so that typing replaces it. False if there is none. */
export function selectBlank(/** @type {HTMLInputElement} */ input) {
  const at = input.value.indexOf(BLANK);
  if (at < 0) return false;
  input.focus();
  input.setSelectionRange(at, at + BLANK.length);
  return true;
}
