Promise.resolve().then(() => console.log('A: promise'));
process.nextTick(() => console.log('B: tick'));
Promise.resolve().then(() => console.log('C: promise'));
process.nextTick(() => console.log('D: tick'));
console.log('script');
