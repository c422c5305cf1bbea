function memoize(load) {
  const promises = new Map();
  return function get(key) {
    if (!promises.has(key)) {
      const promise = load(key).catch(error => {
        promises.delete(key);
        throw error;
      });
      promises.set(key, promise);
    }
    return promises.get(key);
  };
}

module.exports = { memoize };
