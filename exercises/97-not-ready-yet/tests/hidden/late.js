const fs = require('node:fs/promises');
const { createClient } = require('../../exercise');

const client = createClient(async () => {
  await fs.access('.');
  return { send: text => text.length };
});

async function main() {
  await fs.access('.');
  console.log(await client.query('three'));
  console.log(await client.query('four'));
}

main();
