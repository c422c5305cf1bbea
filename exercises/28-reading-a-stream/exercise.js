const fs = require('node:fs');

const stream = fs.createReadStream(__filename);
stream.on('close', () => console.log('close'));
stream.on('data', () => {
  console.log('data');
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
});
stream.on('open', () => console.log('open'));
console.log('script');
