const fs = require('node:fs/promises');
const { createSearch } = require('../exercise');

let shown = 'nothing';
const lookUp = text => fs.access('.').then(() => `results for ${text}`);
const search = createSearch(lookUp, result => (shown = result));

for (const text of ['n', 'no', 'node']) search(text);
process.on('exit', () => console.log(`the page shows ${shown}`));
