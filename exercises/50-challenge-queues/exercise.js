const EventEmitter = require('node:events');

const bell = new EventEmitter();
bell.on('ring', () => {
  console.log('owl');
  process.nextTick(() => console.log('fox'));
});

setTimeout(() => {
  setTimeout(() => console.log('elk'), 0);
  setImmediate(() => console.log('bee'));
  Promise.resolve()
    .then(() => bell.emit('ring'))
    .then(() => console.log('yak'));
  process.nextTick(() => console.log('ant'));
}, 0);

queueMicrotask(() => console.log('hen'));
bell.emit('ring');
console.log('cod');
