const { loadAll } = require('../../exercise');

loadAll(['tests/hidden/d.txt', 'a.txt', 'tests/hidden/d.txt'], (error, texts) => {
  console.log(error ? error.code : texts.map(text => text.trim()).join(' '));
});
console.log('loadAll has returned');
