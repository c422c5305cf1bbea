process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', () => console.log('exit'));

setImmediate(() => {
  process.nextTick(() => console.log('A: tick'));
  console.log('B: immediate');
  process.exit(0);
});
setImmediate(() => console.log('C: immediate'));
process.nextTick(() => console.log('D: tick'));
