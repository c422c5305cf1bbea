const { retry } = require('../exercise');

retry(async () => 'an answer', 3, 400).then(result => {
  console.log(result);
  setTimeout(() => console.log('a timer keeps the process alive'), 200).unref();
});
