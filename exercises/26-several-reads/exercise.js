const fs = require('node:fs');

fs.readFile(__filename, () => {
  console.log('A: read');
  fs.readFile(__filename, () => console.log('B: read'));
});
fs.readFile(__filename, () => console.log('C: read'));
