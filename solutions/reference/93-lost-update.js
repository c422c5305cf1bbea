const fs = require('node:fs/promises');

let last = Promise.resolve();

async function update(file, amount) {
  const total = Number(await fs.readFile(file, 'utf8')) + amount;
  await fs.writeFile(file, String(total));
  return total;
}

function add(file, amount) {
  const result = last.then(() => update(file, amount));
  last = result.catch(() => {});
  return result;
}

module.exports = { add };
