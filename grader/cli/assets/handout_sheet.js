// Keeps a draft of the sheet, and saves it in the form that intake/answer_sheet.h reads.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const student = /** @type {HTMLInputElement} */ (element('student'));
const asText = /** @type {HTMLTextAreaElement} */ (element('as-text'));
const boxes = [...document.querySelectorAll('textarea')].filter((box) => box !== asText);
const fields = [student, ...boxes];
const { sheet, paper } = /** @type {HTMLElement} */ (document.querySelector('main')).dataset;

/** @type {string | undefined} */
let savedText;

/** @param {Field} field */
const isFilled = (field) => field.value.trim() !== '';

/**
 * The choices whose labels a box holds; none, if its answer is typed.
 * @param {HTMLTextAreaElement} box
 */
const choicesOf = (box) => [...(box.closest('.task')?.querySelectorAll('input') ?? [])];

/** Each typed line gets a prefix, so that none can pass for a heading or for the end. */
function sheetText() {
  const lines = ['loopgrade answer sheet 1', `student: ${student.value.trim()}`];
  if (paper) lines.push(`paper: ${paper}`);
  for (const box of boxes) {
    const typed = isFilled(box) ? box.value.trimEnd().split('\n') : [];
    lines.push(`## ${box.dataset.exercise}`, ...typed.map((line) => `| ${line}`));
  }
  return [...lines, 'end', ''].join('\n');
}

/**
 * A draft is kept for each field, so that two tabs cannot undo each other's work, and a corrected
 * program loses no answer but its own.
 * @param {Field} field
 */
function draftName(field) {
  return ['loopgrade', sheet, field.dataset.exercise, field.dataset.program].join('/');
}

/**
 * A private window, or a page inside another, may have no storage.
 * @param {(drafts: Storage) => void} use
 */
function withDrafts(use) {
  try {
    use(localStorage);
  } catch {
    element('no-drafts').hidden = false;
  }
}

/** @param {Field} field */
function keepDraft(field) {
  withDrafts((drafts) => {
    if (field.value) drafts.setItem(draftName(field), field.value);
    else drafts.removeItem(draftName(field));
  });
}

function restoreDrafts() {
  withDrafts((drafts) => {
    for (const field of fields) {
      field.value = drafts.getItem(draftName(field)) ?? field.defaultValue;
    }
  });
  show();
}

function show() {
  const FEWEST_ROWS = 6;
  for (const box of boxes) {
    box.rows = Math.max(FEWEST_ROWS, box.value.split('\n').length + 1);
    for (const choice of choicesOf(box)) choice.checked = box.value.includes(choice.value);
    // On paper a textarea would cut a long answer short.
    /** @type {Element} */ (box.nextElementSibling).textContent = box.value;
  }
  asText.value = sheetText();
  element('answered').textContent = String(boxes.filter(isFilled).length);
  element('saved').hidden = savedText !== asText.value;
  element('changed').hidden = savedText === undefined || savedText === asText.value;
}

function save() {
  if (!student.reportValidity()) return;
  savedText = sheetText();
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([savedText], { type: 'text/plain;charset=utf-8' }));
  link.download = 'answers.txt';
  link.click();
  show();
}

function clear() {
  if (!confirm(element('clear').dataset.question)) return;
  for (const field of fields) {
    field.value = field.defaultValue;
    keepDraft(field);
  }
  savedText = undefined;
  show();
}

for (const field of fields) {
  field.addEventListener('input', () => {
    keepDraft(field);
    show();
  });
}
for (const box of boxes) {
  box.closest('.task')?.querySelector('.choices')?.addEventListener('change', () => {
    const ticked = choicesOf(box).filter((choice) => choice.checked);
    box.value = ticked.map((choice) => choice.value).join(', ');
    box.dispatchEvent(new Event('input'));
  });
}
element('save').addEventListener('click', save);
element('clear').addEventListener('click', clear);
asText.addEventListener('focus', () => asText.select());
addEventListener('storage', (event) => {
  if (fields.some((field) => draftName(field) === event.key)) restoreDrafts();
});
addEventListener('beforeunload', (event) => {
  const hasNoDraft = !element('no-drafts').hidden;
  if (hasNoDraft && boxes.some(isFilled) && savedText !== sheetText()) event.preventDefault();
});

restoreDrafts();
element('bar').hidden = false;
element('more').hidden = false;
