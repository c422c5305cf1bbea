const fs = require('node:fs');
const { add } = require('../../exercise');

fs.writeFileSync('total.txt', '0');
Promise.all([1, 2, 4].map(amount => add('total.txt', amount))).then(totals => {
  console.log(`the last call gave ${Math.max(...totals)}`);
  console.log(`the total is ${fs.readFileSync('total.txt', 'utf8').trim()}`);
});
