const { promisify } = require('node:util');
exports.firstAnswer = (sources, callback) => {
  Promise.any(sources.map(source => promisify(source)())).then(
    value => callback(null, value),
    failure => callback(failure.errors[0]),
  );
};
