const fs = require('node:fs');
const { add } = require('../exercise');

fs.writeFileSync('total.txt', '100');
add('nothing.txt', 1)
  .catch(error => console.log(error.code))
  .then(() => add('total.txt', 5))
  .then(total => console.log(`the total is ${total}`));
