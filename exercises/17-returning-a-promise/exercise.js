Promise.resolve()
  .then(() => {
    console.log('knock');
    return Promise.resolve();
  })
  .then(() => console.log('enter'));

Promise.resolve()
  .then(() => console.log('red'))
  .then(() => console.log('green'))
  .then(() => console.log('blue'))
  .then(() => console.log('white'));
