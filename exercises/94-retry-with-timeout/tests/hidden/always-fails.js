const { retry } = require('../../exercise');

let attempts = 0;
const attempt = () => Promise.reject(new Error(`failure ${++attempts}`));

retry(attempt, 4, 50).catch(error => console.log(error.message));
