async function crunch(step) {
  while (!step()) await new Promise(resolve => setImmediate(resolve));
}

module.exports = { crunch };
