const fs = require('node:fs/promises');

async function add(file, amount) {
  const total = Number(await fs.readFile(file, 'utf8')) + amount;
  await fs.writeFile(file, String(total));
  return total;
}

module.exports = { add };
