// The site's two views, the course and an exercise. The address says which is shown.
import { all } from '../../report/assets/stepper.mjs';
import { EXERCISES, PROGRAMS } from './course.mjs';
import { copies, onClick, one, say, stamp } from './dom.mjs';
import { Play } from './play.mjs';
import { Predict } from './predict.mjs';
import { Progress } from './progress.mjs';

/** @typedef {import('./course.mjs').Program} Program */

const MOST_BELIEFS_SHOWN = 3;
const SITE_TITLE = document.title;
const MODES = { predict: Predict, play: Play };
const progress = new Progress();
const home = one(document, '#home');
const stage = one(document, '#stage');
/** @type {keyof MODES} */
let mode = 'predict';

/** Points a link at a program, or hides it if there is none. */
function link(/** @type {HTMLElement} */ anchor, /** @type {Program | undefined} */ program) {
  anchor.hidden = !program;
  anchor.setAttribute('href', program?.address ?? '#');
  all(anchor, '.target').forEach((place) => (place.textContent = program?.exercise.title ?? ''));
}

const beliefCard = (/** @type {string} */ id) => one(home, `[data-belief="${id}"]`);

/** The next variant, if the exercise has several. */
function sibling(/** @type {Program} */ program) {
  const { programs } = program.exercise;
  return programs.length > 1 ? programs[(programs.indexOf(program) + 1) % programs.length] : undefined;
}

function onwardFrom(/** @type {Program} */ program) {
  const view = stamp('onward');
  const next = progress.suggest(program.exercise);
  link(one(view, '.suggested'), next?.program);
  link(one(view, '.another'), sibling(program));
  one(view, '.all-done').hidden = Boolean(next);
  one(view, '.reason').hidden = !next?.belief;
  if (next?.belief) one(view, '.reason').append(' ', ...copies(beliefCard(next.belief), '.belief')[0].childNodes);
  return view;
}

function showBeliefs() {
  const beliefs = progress.beliefs().filter(({ id }) => beliefCard(id)).slice(0, MOST_BELIEFS_SHOWN);
  one(home, '#beliefs').hidden = beliefs.length === 0;
  all(home, '[data-belief]').forEach((card) => (card.hidden = true));
  for (const { id, count, test } of beliefs) {
    const card = beliefCard(id);
    card.hidden = false;
    one(card, '.small').textContent = say('belief', count);
    link(one(card, 'a'), test);
    card.parentElement?.append(card);
  }
}

function showHome() {
  for (const exercise of EXERCISES) {
    const state = progress.stateOf(exercise);
    exercise.entry.dataset.state = state;
    one(exercise.entry, '.state').textContent = state === 'new' ? '' : say(state);
    link(one(exercise.entry, 'a'), progress.programOf(exercise));
  }
  const states = EXERCISES.map((exercise) => progress.stateOf(exercise));
  const solved = states.filter((state) => state === 'solved').length;
  one(home, '#solved').textContent = say('count', solved);
  one(home, '.meter').style.setProperty('--done', String(solved / states.length));
  link(one(home, '.suggested'), progress.suggest()?.program);
  one(home, '.suggested .verb').textContent = say(states.every((state) => state === 'new') ? 'start' : 'continue');
  one(home, '#not-kept').hidden = progress.isKept;
  showBeliefs();
}

function showProgram(/** @type {Program} */ program) {
  const view = stamp('exercise');
  const index = EXERCISES.indexOf(program.exercise);
  one(view, 'h1').textContent = program.exercise.title;
  one(view, '.place').textContent = say('place', index + 1);
  link(one(view, '.previous'), EXERCISES[index - 1] && progress.programOf(EXERCISES[index - 1]));
  link(one(view, '.following'), EXERCISES[index + 1] && progress.programOf(EXERCISES[index + 1]));
  link(one(view, '.another'), sibling(program));
  one(view, '.bench').prepend(...copies(program.content, '.program'));
  one(view, '.bench').append(new MODES[mode]({ program, progress, view, onward: () => onwardFrom(program) }).view);
  for (const button of all(view, '[data-mode]')) {
    button.setAttribute('aria-pressed', String(button.dataset.mode === mode));
    button.addEventListener('click', () => {
      mode = /** @type {keyof MODES} */ (button.dataset.mode);
      showProgram(program);
      one(stage, `[data-mode="${mode}"]`).focus();
    });
  }
  stage.replaceChildren(view);
}

/** The address of an exercise with variants opens the one that the student is at. */
function programAt(/** @type {string} */ address) {
  const variant = PROGRAMS.find((each) => each.address.startsWith(`${address}/`));
  return PROGRAMS.find((each) => each.address === address) ?? (variant && progress.programOf(variant.exercise));
}

function route() {
  const program = programAt(location.hash);
  home.hidden = Boolean(program);
  document.title = program ? `${program.exercise.title} · ${SITE_TITLE}` : SITE_TITLE;
  stage.replaceChildren();
  if (program) showProgram(program);
  else showHome();
}

function navigate() {
  route();
  scrollTo(0, 0);
  one(home.hidden ? stage : home, 'h1').focus();
}

// In a frame that an LMS fills with the page's text, a plain link would lead to the LMS's address.
document.addEventListener('click', (event) => {
  const address = /** @type {HTMLElement} */ (event.target).closest('a')?.getAttribute('href');
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (address === location.hash) navigate();
  else location.hash = address;
});
addEventListener('hashchange', navigate);
onClick(home, '#forget', () => {
  progress.forget();
  one(home, '#reset').removeAttribute('open');
  navigate();
});
route();
