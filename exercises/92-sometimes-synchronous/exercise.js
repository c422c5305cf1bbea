function cached(load) {
  const texts = new Map();
  return function get(name, callback) {
    if (texts.has(name)) return callback(null, texts.get(name));
    load(name, (error, text) => {
      if (!error) texts.set(name, text);
      callback(error, text);
    });
  };
}

module.exports = { cached };
