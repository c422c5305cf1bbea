const fs = require('node:fs');

// This notices a solution that blocks.
let hasBlocked = false;
const { readFileSync } = fs;
fs.readFileSync = (name, options) => {
  hasBlocked ||= String(name).endsWith('.txt');
  return readFileSync(name, options);
};

const { loadAll } = require('../exercise');

loadAll(['a.txt', 'b.txt', 'c.txt'], (error, texts) => {
  if (hasBlocked) console.log('readFileSync has blocked the thread');
  else console.log(error ? error.code : texts.map(text => text.trim()).join(' '));
});
