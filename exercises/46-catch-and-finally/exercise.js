Promise.resolve()
  .then(() => {
    console.log('pour');
    throw new Error('spill');
  })
  .then(() => console.log('drink'))
  .catch(error => console.log(error.message))
  .then(() => console.log('refill'))
  .finally(() => console.log('pay'));

setTimeout(() => console.log('timeout'), 0);
console.log('script');
