async function crunch(step) {
  while (!step()) {}
}

module.exports = { crunch };
