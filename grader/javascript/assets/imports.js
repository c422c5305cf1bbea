// import(): how many promise jobs, or trips, Node's loader takes. The figures are measured.
const host = require('../host');

/**
 * In generations of jobs. `body`: until a new module runs. `firstLevel` and `level`: more for its
 * imports, and for each level of theirs. `answer`: from there until the program hears of it.
 * `known`: in all, for a module that is loaded. `missing`: until the rejection.
 * @type {Record<number, Record<string, number>>}
 */
const PACES = {
  20: { body: 11, firstLevel: 0, level: 0, answer: 5, known: 8, missing: 4 },
  22: { body: 8, firstLevel: 8, level: 4, answer: 6, known: 9, missing: 5 },
  24: { body: 5, firstLevel: 2, level: 2, answer: 6, known: 8, missing: 5 },
};

/** @type {Set<string>} The modules whose first import() has not come to their body yet. */
const onTheWay = new Set();

/** @param {string} path @param {string} importer */
function notFound(path, importer) {
  const [file, from] = [path, importer].map(each => `${host.folder}/${each}`);
  const message = `Cannot find module '${file}' imported from ${from}`;
  const error = require('./codes').coded(Error, 'ERR_MODULE_NOT_FOUND', message);
  return Object.assign(error, { url: `file://${file}` });
}

/** @param {string} what @returns {PropertyDescriptorMap} */
const unprintable = what => ({
  [Symbol.for('nodejs.util.inspect.custom')]: { get: () => host.unsupported(`printing ${what}`) },
});

/** @type {Map<unknown, object>} */
const namespaces = new Map();

/** One of Node's modules shows through, so that its guard sees what is missing.
 * @param {object} exports */
function namespaceOf(exports) {
  const own = {
    default: { value: exports },
    ...unprintable("what import() gives for one of Node's modules"),
  };
  if (!namespaces.has(exports)) namespaces.set(exports, Object.create(exports, own));
  return namespaces.get(exports);
}

/** @param {string} importer @param {unknown} specifier @param {unknown} [options] */
async function importing(importer, specifier, options) {
  if (options !== undefined) host.unsupported('the options of import()');
  const pace = PACES[Math.min(host.nodeMajor, 24)];
  const found = host.findModule(importer, `${specifier}`);
  if (found.isMissing) {
    for (let job = 1; job < pace.missing; job++) await null;
    throw notFound(found.name, importer);
  }

  const readsFiles = host.nodeMajor === 20 && found.fileLevels > 0;
  const imports = found.levels > 0 ? pace.firstLevel + (found.levels - 1) * pace.level : 0;
  const untilBody = found.isNew ? pace.body + imports : pace.known - pace.answer;
  if (found.isNew) onTheWay.add(found.name);
  if (readsFiles) {
    for (let level = 0; level < found.fileLevels; level++) {
      await new Promise(done => host.fileStart({ name: 'readFile', path: found.name }, done));
    }
  }
  for (let job = 0; job < untilBody; job++) await null;
  while (!found.isNew && onTheWay.has(found.name)) {
    if (host.nodeMajor === 20) host.unsupported('importing a module twice at once, on Node 20,');
    await null;
  }
  onTheWay.delete(found.name);

  const evaluation = host.evaluateModule(found.handle);
  let failure;
  try {
    await evaluation;
  } catch (error) {
    failure = { error };
  }
  // A CommonJS file throws where an ES module gives a rejected promise.
  const isQuick = failure && found.isNew && found.isCommonJs;
  for (let job = isQuick ? 3 : 2; job < pace.answer; job++) await null;
  if (failure) throw failure.error;
  const { namespace } = host.exportsOfModule(found.handle);
  return found.name.startsWith('node:') ? namespaceOf(namespace.default) : namespace;
}

/** The import() of a file.
 * @param {string} importer its path, escaped as in a URL */
const importOf = importer => importing.bind(undefined, decodeURIComponent(importer));

/** @type {Map<object, object>} */
const standIns = new Map();

/** What require() gives for an ES module. One with a default export is marked for transpilers.
 * @param {Record<string, unknown>} namespace */
function asRequired(namespace) {
  if (host.nodeMajor === 20) host.unsupported('require() of an ES module on Node 20');
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  if (!standIns.has(namespace)) {
    const standIn = Object.create(null, unprintable('what require() gives for this ES module'));
    for (const name of [...Object.keys(namespace), '__esModule'].sort()) {
      const get = () => name === '__esModule' || namespace[name];
      Object.defineProperty(standIn, name, { get, enumerable: true });
    }
    standIns.set(namespace, Object.freeze(standIn));
  }
  return standIns.get(namespace);
}

module.exports = { importOf, asRequired };
