const { setTimeout: sleep } = require('node:timers/promises');

async function cook(dish, ms) {
  await sleep(ms);
  console.log(dish);
}

async function main() {
  for (const [dish, ms] of [['stew', 150], ['salad', 50]]) {
    await cook(dish, ms);
  }
  console.log('lunch');

  [['pie', 150], ['soup', 50]].forEach(async ([dish, ms]) => {
    await cook(dish, ms);
  });
  console.log('dinner');
}

main();
