const fs = require('node:fs');

fs.readFile(__filename, () => {
  console.log('read');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});

fs.stat(__filename, () => {
  console.log('stat');
  process.nextTick(() => console.log('tick'));
});
