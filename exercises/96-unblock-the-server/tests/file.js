const fs = require('node:fs');
const { crunch } = require('../exercise');

let isServed = false;

crunch(() => isServed).then(() => console.log('the work is done'));
fs.stat('.', () => {
  console.log('a file is served');
  isServed = true;
});
