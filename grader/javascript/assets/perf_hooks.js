// node:perf_hooks, and the global `performance`.
const host = require('../host');

let [wholeMs, repeats] = [NaN, 0];

/** The run's clock counts whole milliseconds. In a skewed run, readings within one differ as Node's
 * do, so that a printed difference is found to be a blank. */
function now() {
  const ms = host.uptime();
  if (!host.either(false, true)) return ms;
  repeats = ms === wholeMs ? repeats + 1 : 0;
  wholeMs = ms;
  return ms + 0.99 - 0.87 * 0.8 ** repeats - (ms % 7) * 0.013;
}

const performance = host.guard({ now }, 'performance');

module.exports = host.guard({ performance }, 'perf_hooks');
