setTimeout(() => {
  setImmediate(() => console.log('jade'));
  process.nextTick(() => console.log('pearl'));
  console.log('ruby');
}, 0);

setImmediate(() => {
  queueMicrotask(() => console.log('onyx'));
  console.log('opal');
});
