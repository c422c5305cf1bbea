const fs = require('node:fs');
const { cached } = require('../exercise');

const get = cached((name, callback) => {
  console.log(`loading ${name}`);
  fs.readFile(name, 'utf8', callback);
});

get('a.txt', () => {
  get('a.txt', (error, text) => console.log(`got ${text.trim()}`));
  console.log('get has returned');
});
