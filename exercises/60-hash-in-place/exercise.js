const crypto = require('node:crypto');

setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timeout'), 0);
crypto.pbkdf2Sync('secret', 'salt', 100000, 64, 'sha512');
console.log('hash');
