const fs = require('node:fs');
const { firstAnswer } = require('../../exercise');

const stuck = () => {};
const zero = done => fs.stat('.', () => done(null, 0));

firstAnswer([stuck, zero], (error, value) => console.log(error ? error.message : value));
