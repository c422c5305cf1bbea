setImmediate(() => {
  console.log('A: immediate');
  setImmediate(() => console.log('B: immediate'));
  Promise.resolve().then(() => console.log('C: promise'));
});

setImmediate(() => {
  console.log('D: immediate');
  process.nextTick(() => console.log('E: tick'));
});
