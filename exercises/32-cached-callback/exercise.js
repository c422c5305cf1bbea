const fs = require('node:fs');

let cached = false;

function load(callback) {
  if (cached) {
    callback();
  } else {
    fs.readFile(__filename, () => {
      cached = true;
      callback();
    });
  }
}

load(() => {
  console.log('got map');
  load(() => console.log('got route'));
  console.log('asked for route');
});
console.log('asked for map');
