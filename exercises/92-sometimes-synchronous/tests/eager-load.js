const { cached } = require('../exercise');

// This `load` calls back at once.
const get = cached((name, callback) => callback(null, name.toUpperCase()));

get('apple', (error, text) => console.log(`got ${text}`));
console.log('get has returned');
