setTimeout(() => {
  console.log('A: timeout');
  Promise.resolve().then(() => console.log('B: promise'));
  process.nextTick(() => console.log('C: tick'));
}, 0);

setTimeout(() => {
  console.log('D: timeout');
  process.nextTick(() => console.log('E: tick'));
}, 0);
