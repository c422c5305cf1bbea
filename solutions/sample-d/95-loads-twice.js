exports.memoize = load => {
  const promises = {};
  return key => (promises[key] ??= load(key));
};
