// node:module
const host = require('../host');

/** @param {unknown} file a path or a URL */
function createRequire(file) {
  const isPath = typeof file === 'string' && file.startsWith('/');
  return host.newRequire(isPath ? `${file}` : require('./url').fileURLToPath(file));
}

module.exports = host.guard({ createRequire }, 'module');
