function createSearch(lookUp, show) {
  return async function search(text) {
    show(await lookUp(text));
  };
}

module.exports = { createSearch };
