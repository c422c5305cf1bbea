const fs = require('node:fs');
const { sizes } = require('../exercise');

fs.writeFileSync('short.txt', 'ab');
fs.writeFileSync('long.txt', 'abcdef');
sizes(['short.txt', 'long.txt']).then(found => console.log(found.join(' ')));
