function firstAnswer(sources, callback) {
  for (const source of sources) source(callback);
}

module.exports = { firstAnswer };
