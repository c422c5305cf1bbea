const { loadAll } = require('../exercise');

loadAll([], (error, texts) => console.log(error ? error.code : `${texts.length} texts`));
console.log('loadAll has returned');
