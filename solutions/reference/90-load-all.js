const fs = require('node:fs');

function loadAll(names, callback) {
  if (names.length === 0) return process.nextTick(callback, null, []);
  const texts = [];
  let left = names.length;
  let failed = false;
  names.forEach((name, index) => {
    fs.readFile(name, 'utf8', (error, text) => {
      if (failed) return;
      if (error) {
        failed = true;
        return callback(error);
      }
      texts[index] = text;
      if (--left === 0) callback(null, texts);
    });
  });
}

module.exports = { loadAll };
