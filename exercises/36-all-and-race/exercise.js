const { setTimeout: sleep } = require('node:timers/promises');

async function run(name, ms) {
  await sleep(ms);
  console.log(`${name} arrives`);
  return name;
}

async function main() {
  const runners = [run('tortoise', 150), run('hare', 50)];
  console.log(`race: ${await Promise.race(runners)}`);
  console.log(`all: ${(await Promise.all(runners)).join(' and ')}`);
}

main();
console.log('script');
