const crypto = require('node:crypto');

crypto.pbkdf2('secret', 'salt', 400000, 64, 'sha512', () => {
  console.log('A: hash');
  setTimeout(() => console.log('B: timeout'), 0);
  setImmediate(() => console.log('C: immediate'));
});
setTimeout(() => console.log('D: timeout'), 0);
console.log('E: script');
