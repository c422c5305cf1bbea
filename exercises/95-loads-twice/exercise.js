function memoize(load) {
  const values = new Map();
  return async function get(key) {
    if (!values.has(key)) values.set(key, await load(key));
    return values.get(key);
  };
}

module.exports = { memoize };
