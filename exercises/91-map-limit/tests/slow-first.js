const fs = require('node:fs/promises');
const { mapLimit } = require('../exercise');

// The first task ends only once the last has begun, so the other slot has to keep going.
let releaseFirst;
const lastHasBegun = new Promise(resolve => (releaseFirst = resolve));

async function task(name) {
  if (name === 'last') releaseFirst();
  await (name === 'first' ? lastHasBegun : fs.access('.'));
}

mapLimit(['first', 'middle', 'last'], 2, task).then(results => {
  console.log(`${results.length} results`);
});
