// node:fs
const host = require('../host');
const { needFunction } = require('./checks');
const { PLANNERS, constants, start, now, pathOf } = require('./file_calls');

/** @type {Map<unknown, string>} The paths of the open descriptors. */
const descriptors = new Map();

/** @type {typeof PLANNERS} These have no promise form, which would need a FileHandle. */
const DESCRIPTOR_PLANNERS = {
  open(path, flags = 'r') {
    if (flags !== 'r') host.unsupported(`the flag '${flags}' of fs.open`);
    const request = { path: pathOf(path) };
    const result = () => {
      const descriptor = host.newSerial();
      descriptors.set(descriptor, request.path);
      return descriptor;
    };
    return { request, result };
  },
  close(descriptor) {
    const path =
      descriptors.get(descriptor) ?? host.unsupported('closing what fs.open did not open');
    descriptors.delete(descriptor);
    return { request: { path } };
  },
};

/** @param {unknown} path @param {(found: boolean) => void} callback */
function exists(path, callback) {
  needFunction(callback, 'callback');
  start('access', PLANNERS.access(path), false, (/** @type {unknown} */ error) => callback(!error));
}
Object.defineProperty(exists, Symbol.for('nodejs.util.promisify.custom'), {
  value: (/** @type {unknown} */ path) => new Promise(resolve => exists(path, resolve)),
});

/** @type {Record<string, unknown>} */
const fs = {
  constants,
  exists,
  /** @param {unknown} path */
  existsSync: path =>
    typeof path === 'string'
      ? !host.fileNow({ name: 'access', path }).code
      : host.unsupported('fs.existsSync of what is no string'),
  /** @param {unknown} path @param {unknown} [options] */
  createReadStream: (path, options) => new (require('./read_stream'))(path, options),
  get promises() {
    return require('./fs_promises');
  },
};

for (const [name, plan] of Object.entries({ ...PLANNERS, ...DESCRIPTOR_PLANNERS })) {
  /** @param {any[]} values */
  fs[name] = (...values) => {
    const callback = name === 'close' && values.length < 2 ? () => {} : values.pop();
    needFunction(values.length > 0 || name === 'close' ? callback : undefined, 'cb');
    start(name, plan(...values), false, callback);
  };
  /** @param {unknown[]} values */
  fs[`${name}Sync`] = (...values) => now(name, plan(...values));
}

module.exports = host.guard(fs, 'fs');
