const { promisify } = require('util');
exports.cached = load => {
  const promises = {};
  return (name, callback) => {
    promises[name] ??= promisify(load)(name);
    promises[name].then(text => callback(null, text), callback);
  };
};
