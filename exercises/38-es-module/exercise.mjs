import { nextTick } from 'node:process';

nextTick(() => console.log('A: tick'));
Promise.resolve().then(() => console.log('B: promise'));

setTimeout(() => {
  nextTick(() => console.log('C: tick'));
  Promise.resolve().then(() => console.log('D: promise'));
}, 0);

console.log('module');
