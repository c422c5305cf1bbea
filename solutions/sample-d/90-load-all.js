const fs = require('fs/promises');
exports.loadAll = (names, callback) => {
  const texts = [];
  Promise.all(names.map(async name => texts.push(await fs.readFile(name, 'utf8'))))
    .then(() => callback(null, texts), callback);
};
