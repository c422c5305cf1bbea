const { pipeline } = require('node:stream/promises');

async function* numbers() {
  try {
    for (const number of [1, 2, 3]) {
      console.log(`made ${number}`);
      yield number;
    }
  } finally {
    console.log('cleaned up');
  }
}

async function store(source) {
  for await (const number of source) {
    if (number === 2) throw new Error('disk full');
    console.log(`stored ${number}`);
  }
}

setImmediate(() => {
  pipeline(numbers, store).then(
    () => console.log('done'),
    error => console.log(error.message),
  );
  console.log('started');
});
