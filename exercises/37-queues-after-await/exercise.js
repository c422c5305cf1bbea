function queueBoth(name) {
  process.nextTick(() => console.log(`tick ${name}`));
  queueMicrotask(() => console.log(`microtask ${name}`));
}

async function main() {
  queueBoth('A');
  await null;
  queueBoth('B');
}

main();
