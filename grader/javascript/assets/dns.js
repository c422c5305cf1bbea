// node:dns. Only the machine's own name can be looked up.
const host = require('../host');
const { knownOptions, needFunction } = require('./checks');

/** @type {Record<number, string>} */
const LOOPBACK = { 4: '127.0.0.1', 6: '::1' };

/** @param {unknown} name @param {any[]} rest */
function lookup(name, ...rest) {
  const callback = rest.pop();
  needFunction(callback, 'callback');
  const options = typeof rest[0] === 'number' ? { family: rest[0] } : rest[0];
  const { family } = knownOptions(options, 'dns.lookup', 'family');
  if (name === LOOPBACK[4] || name === LOOPBACK[6]) {
    host.nextTick(callback, null, name, name === LOOPBACK[4] ? 4 : 6);
    return;
  }
  if (name !== 'localhost') {
    host.refuse(`dns.lookup of '${name}' depends on the network. Look up 'localhost' instead`);
  }
  if (family && family !== 4) host.unsupported('dns.lookup for a family other than 4');
  host.lookUp(() => {
    const found = family || host.either(4, 6);
    callback(null, LOOPBACK[found], found);
  });
}

/** @param {unknown} name @param {unknown} [options] */
const promised = (name, options) =>
  new Promise(resolve => {
    /** @param {null} _ @param {string} address @param {number} family */
    const done = (_, address, family) => resolve({ address, family });
    lookup(name, options, done);
  });
Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { value: promised });

/** @param {unknown} name @param {unknown} [options] */
const promisedByName = (name, options) =>
  name === LOOPBACK[4] || name === LOOPBACK[6]
    ? Promise.resolve({ address: name, family: name === LOOPBACK[4] ? 4 : 6 })
    : promised(name, options);

const promises = host.guard({ lookup: promisedByName }, 'dns.promises');
module.exports = host.guard({ lookup, promises }, 'dns');
