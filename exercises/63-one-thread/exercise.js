process.env.UV_THREADPOOL_SIZE = '1';

const crypto = require('node:crypto');
const fs = require('node:fs');
const zlib = require('node:zlib');

zlib.gzip('some text', () => console.log('A: gzip'));
crypto.pbkdf2('secret', 'salt', 200000, 64, 'sha512', () => console.log('B: hash'));
fs.stat(__filename, () => console.log('C: stat'));
