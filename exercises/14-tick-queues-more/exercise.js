process.nextTick(() => {
  console.log('A: tick');
  queueMicrotask(() => console.log('B: microtask'));
  process.nextTick(() => console.log('C: tick'));
});
queueMicrotask(() => console.log('D: microtask'));
process.nextTick(() => console.log('E: tick'));
