const fs = require('node:fs/promises');
const { createClient } = require('../exercise');

const client = createClient(() => fs.access('nothing'));

client.query('one').catch(error => console.log(`failed: ${error.code}`));
