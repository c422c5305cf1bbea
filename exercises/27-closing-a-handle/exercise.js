const fs = require('node:fs');

const { port1: handle } = new MessageChannel();
handle.on('close', () => console.log('close'));

fs.readFile(__filename, () => {
  handle.close();
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  queueMicrotask(() => console.log('microtask'));
});
