const fs = require('node:fs');

function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

const { port1: handle } = new MessageChannel();
handle.on('close', () => console.log('handle closed'));

const stream = fs.createReadStream(__filename);
stream.on('close', () => {
  console.log('stream closed');
  handle.close();
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  block(20);
});
stream.close();
console.log('script');
