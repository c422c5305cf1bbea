const fs = require('node:fs/promises');
const { mapLimit } = require('../../exercise');

let running = 0;
let most = 0;

async function shout(letter) {
  most = Math.max(most, ++running);
  await fs.access('.');
  running--;
  return letter.toUpperCase();
}

mapLimit([...'abcdefgh'], 3, shout).then(results => {
  console.log(`results: ${results.join('')}`);
  console.log(`at most ${most} at once`);
});
