const { retry } = require('../exercise');

let attempts = 0;
const attempt = () => (++attempts === 1 ? new Promise(() => {}) : Promise.resolve('an answer'));

retry(attempt, 3, 50).then(result => console.log(`${result}, from attempt ${attempts}`));
