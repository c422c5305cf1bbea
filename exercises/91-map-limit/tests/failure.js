const fs = require('node:fs/promises');
const { mapLimit } = require('../exercise');

mapLimit(['.', 'nothing', '.', 'nowhere'], 2, name => fs.access(name)).then(
  () => console.log('resolved'),
  error => console.log(`rejected with ${error.code}`),
);
