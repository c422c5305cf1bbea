import { setTimeout as sleep } from 'node:timers/promises';

setTimeout(() => console.log('timeout'), 0);
process.nextTick(() => console.log('tick'));

console.log('pencil');
await null;
console.log('ink');
await sleep(100);
console.log('paint');
