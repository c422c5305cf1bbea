const fs = require('node:fs');
const { add } = require('../exercise');

fs.writeFileSync('total.txt', '100');
Promise.all([add('total.txt', 1), add('total.txt', 20)]).then(() => {
  console.log(`the total is ${fs.readFileSync('total.txt', 'utf8').trim()}`);
});
