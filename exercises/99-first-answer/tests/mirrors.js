const fs = require('node:fs');
const { firstAnswer } = require('../exercise');

const file = name => done => fs.readFile(name, 'utf8', done);

firstAnswer([file('a.txt'), file('nothing.txt'), file('b.txt')], (error, text) => {
  console.log(error ? error.code : text.trim());
});
