const fs = require('node:fs/promises');
const { retry } = require('../exercise');

let attempts = 0;

async function attempt() {
  const number = ++attempts;
  await fs.access('.');
  if (number === 1) throw new Error('busy');
  return `the answer of attempt ${number}`;
}

process.on('exit', () => console.log(`${attempts} attempts`));
retry(attempt, 3, 100).then(
  result => console.log(result),
  error => console.log(`failed: ${error.message}`),
);
