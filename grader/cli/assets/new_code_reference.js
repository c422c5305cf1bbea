const fs = require('node:fs/promises');

async function sizes(names) {
  return Promise.all(names.map(async name => (await fs.stat(name)).size));
}

module.exports = { sizes };
