const fs = require('node:fs');
const { firstAnswer } = require('../exercise');

const broken = name => done => fs.stat('.', () => done(new Error(`${name} is down`)));

firstAnswer([broken('north'), broken('south')], error => console.log(error.message));
