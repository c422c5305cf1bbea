setImmediate(() => console.log('A: immediate'));
process.nextTick(() => console.log('B: tick'));
setImmediate(() => console.log('C: immediate'));
process.nextTick(() => console.log('D: tick'));
console.log('script');
