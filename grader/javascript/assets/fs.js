// node:fs
const host = require('../host');
const { needFunction } = require('./checks');
const { start, now } = require('./file_calls');
const { PLANNERS, constants } = require('./file_paths');

const ON_DESCRIPTORS = ['open', 'close', 'fstat', 'fsync', 'read', 'write'];
const PROMISIFY = Symbol.for('nodejs.util.promisify.custom');

/** @param {string} name @param {unknown[]} values */
const planOf = (name, values) =>
  (PLANNERS[name] ?? require('./file_descriptors').PLANNERS[name])(...values);

/** @param {unknown} path @param {(found: boolean) => void} callback */
function exists(path, callback) {
  needFunction(callback, 'cb');
  start(PLANNERS.access(path), false, (/** @type {unknown} */ error) => callback(!error));
}
Object.defineProperty(exists, PROMISIFY, {
  value: (/** @type {unknown} */ path) => new Promise(resolve => exists(path, resolve)),
});

/** @type {Record<string, any>} */
const fs = {
  constants,
  exists,
  /** @param {unknown} path */
  existsSync: path =>
    typeof path === 'string'
      ? !host.fileNow({ name: 'access', path }).code
      : host.unsupported('fs.existsSync of what is no string'),
  /** @param {unknown} path @param {unknown} [options] */
  createReadStream: (path, options) => new (require('./file_streams').ReadStream)(path, options),
  /** @param {unknown} path @param {unknown} [options] */
  createWriteStream: (path, options) => new (require('./file_streams').WriteStream)(path, options),
  get promises() {
    return require('./fs_promises');
  },
};

for (const name of [...Object.keys(PLANNERS), ...ON_DESCRIPTORS]) {
  /** @param {any[]} values */
  fs[name] = (...values) => {
    const callback = name === 'close' && values.length < 2 ? () => {} : values.pop();
    needFunction(values.length > 0 || name === 'close' ? callback : undefined, 'cb');
    const plan = planOf(name, values);
    const options = name.endsWith('File') && values[name === 'readFile' ? 1 : 2];
    if (!options?.signal) start(plan, false, callback);
    else require('./file_stages').startAbortable(plan, { ...options, promised: false }, callback);
  };
  /** @param {unknown[]} values */
  fs[`${name}Sync`] = (...values) => now(planOf(name, values));
}

for (const name of ['read', 'write']) {
  const get = () => host.unsupported(`util.promisify of fs.${name}`);
  Object.defineProperty(fs[name], PROMISIFY, { get });
}

const { writeSync } = fs;
/** @param {unknown} descriptor @param {unknown[]} values */
fs.writeSync = (descriptor, ...values) => {
  const sink = descriptor === 1 ? host.write : descriptor === 2 && host.writeError;
  const [text] = values;
  if (!sink || typeof text !== 'string') return writeSync(descriptor, ...values);
  sink(text);
  return host.encode(text).byteLength;
};

module.exports = host.guard(fs, 'fs');
