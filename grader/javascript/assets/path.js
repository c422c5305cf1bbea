// node:path, as on POSIX.
const host = require('../host');

/** @param {unknown} path */
function checked(path) {
  if (typeof path !== 'string') throw host.badArgument('the path is no string');
  return path;
}

/** @param {string} path */
const isAbsolute = path => checked(path).startsWith('/');
/** @param {string} path */
const trimmed = path => checked(path).replace(/(?<=.)\/+$/, '');

/** @param {string} path */
function normalize(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of checked(path).split('/')) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name !== '' && name !== '.' && !(name === '..' && isAbsolute(path))) names.push(name);
  }
  const normal = (isAbsolute(path) ? '/' : '') + names.join('/') || '.';
  return path.endsWith('/') && normal !== '/' ? `${normal}/` : normal;
}

/** @param {string[]} paths */
const join = (...paths) => normalize(paths.filter(checked).join('/'));

/** @param {string[]} paths */
const resolve = (...paths) =>
  trimmed(
    normalize(
      paths.reduce((base, path) => (isAbsolute(path) ? path : `${base}/${path}`), host.folder),
    ),
  );

/** @param {string} path */
function dirname(path) {
  const slash = trimmed(path).lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, Math.max(slash, 1));
}

/** @param {string} path @param {string} [ending] */
function basename(path, ending = '') {
  const name = trimmed(path).replace(/.*\//s, '');
  return ending && name !== ending && name.endsWith(ending) ? name.slice(0, -ending.length) : name;
}

/** @param {string} path */
const extname = path =>
  basename(path) === '..' ? '' : (basename(path).match(/(?<=.)\.[^.]*$/)?.[0] ?? '');

/** @param {string} from @param {string} to */
function relative(from, to) {
  const [start, end] = [from, to].map(path => resolve(path).split('/').filter(Boolean));
  while (start.length > 0 && start[0] === end[0]) [start, end].forEach(names => names.shift());
  return [...start.fill('..'), ...end].join('/');
}

/** @param {string} path */
function parse(path) {
  const [base, ext] = [basename(path), extname(path)];
  const dir = path.includes('/') && trimmed(path).includes('/') ? dirname(path) : '';
  return {
    root: isAbsolute(path) ? '/' : '',
    dir,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

/** @param {Record<string, string>} parts */
function format({ root = '', dir, base, name = '', ext = '' }) {
  const file = base || name + (ext && !ext.startsWith('.') ? '.' : '') + ext;
  return !dir || dir === root ? root + file : `${dir}/${file}`;
}

module.exports = host.guard(
  {
    sep: '/',
    delimiter: ':',
    relative,
    parse,
    format,
    isAbsolute,
    normalize,
    join,
    resolve,
    dirname,
    basename,
    extname,
  },
  'path',
);
