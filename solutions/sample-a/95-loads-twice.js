exports.memoize = load => {
  const values = new Map();
  const loading = new Map();
  return async key => {
    if (values.has(key)) return values.get(key);
    if (!loading.has(key)) loading.set(key, load(key).finally(() => loading.delete(key)));
    values.set(key, await loading.get(key));
    return values.get(key);
  };
};
