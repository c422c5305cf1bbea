// node:perf_hooks, and the global `performance`.
const host = require('../host');

const performance = host.guard({ now: () => host.uptime() }, 'performance');

module.exports = host.guard({ performance }, 'perf_hooks');
