async function wait() {
  await new Promise((resolve) => setTimeout(resolve, 0));
  console.log('awake');
}

setImmediate(() => {
  console.log('first');
  setImmediate(() => console.log('third'));
});
setImmediate(() => console.log('second'));

wait();
queueMicrotask(() => console.log('microtask'));
