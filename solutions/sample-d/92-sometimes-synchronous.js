exports.cached = load => {
  const texts = new Map();
  return (name, callback) => {
    if (texts.has(name)) return process.nextTick(callback, null, texts.get(name));
    load(name, (error, text) => {
      if (!error) texts.set(name, text);
      callback(error, text);
    });
  };
};
