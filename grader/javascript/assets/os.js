// node:os. The rest of it describes the machine.
const host = require('../host');

module.exports = host.guard({ EOL: '\n' }, 'os');
