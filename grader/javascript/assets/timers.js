// node:timers
const host = require('../host');

const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = host;

module.exports = host.guard(
  {
    setTimeout,
    setInterval,
    setImmediate,
    clearTimeout,
    clearInterval,
    clearImmediate,
    get promises() {
      return require('./timers_promises');
    },
  },
  'timers',
);
