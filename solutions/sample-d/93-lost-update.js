const fs = require('fs/promises');
let calls = 0;
exports.add = async (file, amount) => {
  await new Promise(resolve => setTimeout(resolve, 50 * calls++));
  const total = Number(await fs.readFile(file, 'utf8')) + amount;
  await fs.writeFile(file, String(total));
  return total;
};
