const { loadAll } = require('../exercise');

loadAll(['a.txt', 'b.txt', 'c.txt'], (error, texts) => {
  console.log(error ? error.code : texts.map(text => text.trim()).join(' '));
});
