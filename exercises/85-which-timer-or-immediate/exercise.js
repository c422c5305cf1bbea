setTimeout(() => {
  console.log('timeout');
  Promise.resolve().then(() => console.log('promise'));
}, 0);

setImmediate(() => {
  console.log('immediate');
  process.nextTick(() => console.log('tick'));
});

console.log('script');
