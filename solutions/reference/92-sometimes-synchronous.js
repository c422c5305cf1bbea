function cached(load) {
  const texts = new Map();
  return function get(name, callback) {
    if (texts.has(name)) return process.nextTick(callback, null, texts.get(name));
    load(name, (error, text) => {
      if (!error) texts.set(name, text);
      process.nextTick(callback, error, text);
    });
  };
}

module.exports = { cached };
