const fs = require('node:fs');

fs.readFile(__filename, () => console.log('read'));
setImmediate(() => console.log('immediate'));
console.log('script');
