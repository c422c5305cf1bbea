const fs = require('node:fs/promises');
const { createSearch } = require('../../exercise');

let version = 0;
let shown = 'nothing';

async function lookUp(text) {
  const result = `${text}, version ${++version}`;
  await fs.access('.');
  return result;
}

const search = createSearch(lookUp, result => (shown = result));

for (const text of ['loop', 'loops', 'loop']) search(text);
process.on('exit', () => console.log(`the page shows ${shown}`));
