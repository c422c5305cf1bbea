const fs = require('node:fs/promises');
const { memoize } = require('../exercise');

let loads = 0;
const get = memoize(async () => {
  await fs.access('.');
  if (++loads === 1) throw new Error('busy');
  return 'the value';
});

get('a')
  .catch(error => console.log(`failed: ${error.message}`))
  .then(() => get('a'))
  .then(value => console.log(value));
