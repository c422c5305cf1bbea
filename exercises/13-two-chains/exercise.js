Promise.resolve()
  .then(() => console.log('wash'))
  .then(() => console.log('dry'))
  .then(() => console.log('fold'));

Promise.resolve()
  .then(() => console.log('chop'))
  .then(() => console.log('fry'));
