const { readFile } = require('fs/promises');
exports.loadAll = (names, callback) => {
  console.log('loading', names, setTimeout(() => {}, 1));
  Promise.all(names.map(name => readFile(name, 'utf8'))).then(texts => callback(null, texts), callback);
};
