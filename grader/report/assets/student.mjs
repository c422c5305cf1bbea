// A student's page: each answer gets its stepper once it is opened.
import { Stepper, all } from './stepper.mjs';

const template = /** @type {HTMLTemplateElement} */ (document.getElementById('stepper'));
for (const answer of all(document, '.answer')) {
  const start = () => all(answer, '.run:not(.is-live)').forEach((run) => new Stepper(run, template));
  if (answer.hasAttribute('open')) start();
  else answer.addEventListener('toggle', start);
}

// A link in the overview opens the answer that it leads to.
for (const link of all(document, '.overview a')) {
  link.addEventListener('click', () => all(document, link.getAttribute('href') ?? '')[0].setAttribute('open', ''));
}
