// Small helpers for the page. Every word comes from its markup, which is in the student's language.
import { all, copy } from '../../report/assets/stepper.mjs';
import { fill } from './lines.mjs';

/** @type {(parent: ParentNode, selector: string) => HTMLElement} */
export const one = (parent, selector) => all(parent, selector)[0];

export const templateNamed = (/** @type {string} */ id) => /** @type {HTMLTemplateElement} */ (document.getElementById(id));

/** A new copy of the element in a template. */
export const stamp = (/** @type {string} */ id) => document.importNode(one(templateNamed(id).content, '*'), true);

/** @type {(name: string, ...values: (string | number)[]) => string} */
export const say = (name, ...values) => fill(one(templateNamed('sayings').content, `[data-say="${name}"]`).textContent ?? '', ...values);

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Feedback has a paragraph to a line, and printed lines in backticks. */
export const paragraphs = (/** @type {string} */ text) =>
  text.split('\n').filter(Boolean).map((paragraph) =>
    element('p', '', ...paragraph.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element('code', '', part) : part))));

/** Tells a screen reader of a change that moves no focus. */
export function announce(/** @type {string} */ text) {
  one(document, '#announcer').replaceChildren(element('p', '', text));
}

/** @type {(parent: ParentNode, selector: string, action: () => void) => void} */
export const onClick = (parent, selector, action) => one(parent, selector).addEventListener('click', action);

/** Copies of all that matches. */
export const copies = (/** @type {ParentNode} */ parent, /** @type {string} */ selector) => all(parent, selector).map(copy);
