setImmediate(() => console.log('A: immediate'));
queueMicrotask(() => {
  console.log('B: microtask');
  process.nextTick(() => console.log('C: tick'));
  queueMicrotask(() => console.log('D: microtask'));
});
queueMicrotask(() => console.log('E: microtask'));
