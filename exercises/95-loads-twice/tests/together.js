const fs = require('node:fs/promises');
const { memoize } = require('../exercise');

let loads = 0;
const get = memoize(async key => {
  loads++;
  await fs.access('.');
  return key.toUpperCase();
});

Promise.all([get('a'), get('b'), get('a')]).then(values => {
  console.log(`${values.join(' ')} in ${loads} loads`);
});
