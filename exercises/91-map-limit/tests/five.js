const fs = require('node:fs/promises');
const { mapLimit } = require('../exercise');

let running = 0;
let most = 0;

async function double(number) {
  most = Math.max(most, ++running);
  await fs.access('.');
  running--;
  return 2 * number;
}

mapLimit([1, 2, 3, 4, 5], 2, double).then(results => {
  console.log(`results: ${results.join(' ')}`);
  console.log(`at most ${most} at once`);
});
