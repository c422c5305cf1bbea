const { readFile } = require('node:fs/promises');

async function fetchMap() {
  console.log('oak');
  await readFile(__filename);
  setTimeout(() => console.log('fir'), 0);
  setImmediate(() => console.log('elm'));
  process.nextTick(() => console.log('ash'));
  throw new Error('yew');
}

async function hike() {
  try {
    await fetchMap();
    console.log('pine');
  } catch (error) {
    console.log(error.message);
  } finally {
    console.log('lime');
  }
}

hike().then(() => console.log('plum'));
process.nextTick(() => console.log('fig'));
console.log('teak');
