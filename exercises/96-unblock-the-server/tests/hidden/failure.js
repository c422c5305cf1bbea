const { crunch } = require('../../exercise');

let steps = 0;

function step() {
  if (++steps === 3) throw new Error('the third step fails');
  return false;
}

crunch(step).catch(error => console.log(`${error.message}, after ${steps} steps`));
