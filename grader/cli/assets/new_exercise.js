setTimeout(() => console.log('timeout'), 0);
queueMicrotask(() => console.log('job'));
process.nextTick(() => console.log('tick'));
console.log('main');
