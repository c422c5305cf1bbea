const fs = require('node:fs');

function loadAll(names, callback) {
  const texts = [];
  for (const name of names) {
    fs.readFile(name, 'utf8', (error, text) => {
      if (error) return callback(error);
      texts.push(text);
      if (texts.length === names.length) callback(null, texts);
    });
  }
}

module.exports = { loadAll };
