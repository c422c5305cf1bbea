const { cached } = require('../../exercise');

const get = cached((name, callback) => callback(new Error(`no ${name}`)));

get('pear', error => console.log(error ? error.message : 'no error'));
console.log('get has returned');
