const { crunch } = require('../exercise');

let set = 0;
let served = 0;

// The steps set two timers, one after the other, so one pause is not enough.
function step() {
  if (served === 2) return true;
  if (set === served) {
    set++;
    setTimeout(() => console.log(`timer ${++served} is served`), 1);
  }
  return false;
}

crunch(step).then(() => console.log('the work is done'));
