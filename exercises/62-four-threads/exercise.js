const crypto = require('node:crypto');
const fs = require('node:fs');

let hashes = 0;

function lookAgain() {
  fs.stat(__filename, () => console.log('A: stat'));
}

fs.stat(__filename, () => console.log('B: stat'));
for (let i = 0; i < 4; i++) {
  crypto.pbkdf2('secret', 'salt', 200000, 64, 'sha512', () => {
    if (++hashes === 1) console.log('C: first hash');
  });
}
lookAgain();
