const fs = require('node:fs/promises');
const { createClient } = require('../exercise');

const client = createClient(async () => {
  console.log('connecting');
  await fs.access('.');
  return { send: text => `${text}!` };
});

Promise.all([client.query('one'), client.query('two')]).then(answers => {
  console.log(answers.join(' '));
});
