function createSearch(lookUp, show) {
  let latest = 0;
  return async function search(text) {
    const number = ++latest;
    const result = await lookUp(text);
    if (number === latest) show(result);
  };
}

module.exports = { createSearch };
