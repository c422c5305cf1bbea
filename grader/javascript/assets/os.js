// node:os. The rest of it describes the machine.
const host = require('../host');

const MOST_CORES = 64;

let cores = 0;
const availableParallelism = () => (cores ||= 1 + Math.floor(host.random() * MOST_CORES));
const cpus = () => Array.from({ length: availableParallelism() }, () => host.guard({}, 'a CPU'));

module.exports = host.guard({ EOL: '\n', availableParallelism, cpus }, 'os');
