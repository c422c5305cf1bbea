const fs = require('node:fs/promises');

// Resolves to the sizes of the files, in the order of their names.
async function sizes(names) {
  const found = [];
  await Promise.all(names.map(async name => found.push((await fs.stat(name)).size)));
  return found;
}

module.exports = { sizes };
