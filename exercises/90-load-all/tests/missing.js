const { loadAll } = require('../exercise');

loadAll(['nothing.txt', 'a.txt', 'nowhere.txt'], error => {
  console.log(error ? error.code : 'no error');
});
