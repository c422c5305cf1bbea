// The console of a student's code. It does not even look at its arguments, so debugging costs
// nothing.
const METHODS = `assert clear count countReset debug dir dirxml error group groupCollapsed groupEnd
  info log table time timeEnd timeLog timeStamp trace warn`;

module.exports = require('../host').guard(
  Object.fromEntries(METHODS.split(/\s+/).map(name => [name, () => {}])),
  'console',
);
