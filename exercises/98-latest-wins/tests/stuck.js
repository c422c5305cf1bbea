const { createSearch } = require('../exercise');

// The first search is never answered.
const lookUp = async text => (text === 'n' ? new Promise(() => {}) : `results for ${text}`);
const search = createSearch(lookUp, result => console.log(`the page shows ${result}`));

search('n');
search('no');
