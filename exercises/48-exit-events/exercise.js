process.on('exit', () => {
  console.log('exit');
  setTimeout(() => console.log('lights'), 0);
});

let curtains = 0;
process.on('beforeExit', () => {
  console.log('beforeExit');
  if (++curtains === 1) {
    setTimeout(() => console.log('encore'), 0);
  }
});

setTimeout(() => console.log('song'), 0);
