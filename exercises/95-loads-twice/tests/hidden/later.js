const fs = require('node:fs/promises');
const { memoize } = require('../../exercise');

let loads = 0;
const get = memoize(async () => {
  loads++;
  await fs.access('.');
  return 0;
});

async function main() {
  const values = await Promise.all([get('a'), fs.access('.').then(() => get('a'))]);
  console.log(`${values.join(' ')} ${await get('a')} in ${loads} load`);
}

main();
