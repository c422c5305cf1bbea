const fs = require('fs/promises');
const waiting = [];
let locked = false;
exports.add = async (file, amount) => {
  if (locked) await new Promise(resolve => waiting.push(resolve));
  locked = true;
  try {
    const total = Number(await fs.readFile(file, 'utf8')) + amount;
    await fs.writeFile(file, `${total}\n`);
    return total;
  } finally {
    locked = waiting.length > 0;
    waiting.shift()?.();
  }
};
