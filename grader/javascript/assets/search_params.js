// URLSearchParams.
const host = require('../host');
const { pairsOf } = /** @type {any} */ (require('./querystring'));

/** @param {string} text */
const escape = text =>
  encodeURIComponent(text)
    .replace(/[!'()~]/g, mark => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('%20', '+');

/** @type {WeakMap<URLSearchParams, string[][]>} */
const lists = new WeakMap();
/** @type {WeakMap<URLSearchParams, (query: string) => void>} For those that belong to a URL. */
const watchers = new WeakMap();

/** @param {URLSearchParams} params */
const listOf = params => lists.get(params) ?? [];

/** @param {URLSearchParams} params @param {string[][]} list */
function change(params, list) {
  lists.set(params, list);
  watchers.get(params)?.(`${params}`);
}

/** @param {unknown} name @param {unknown} [value] @returns {(pair: string[]) => boolean} */
const matching = (name, value) => pair =>
  pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);

/** It sees changes that are made on the way.
 * @param {URLSearchParams} params @param {(pair: string[]) => unknown} pick */
function walk(params, pick) {
  function* items() {
    for (let index = 0; index < listOf(params).length; index++) yield pick(listOf(params)[index]);
  }
  return host.guard(items(), 'URLSearchParams Iterator');
}

class URLSearchParams {
  /** @param {any} [source] */
  constructor(source) {
    if (source === null) host.unsupported('URLSearchParams of null');
    if (typeof source !== 'object') {
      lists.set(this, pairsOf(`${source ?? ''}`.replace(/^\?/, '')));
      return;
    }
    const pairs = Symbol.iterator in source ? [...source] : Object.entries(source);
    if (!pairs.every(pair => Array.isArray(pair) && pair.length === 2)) {
      host.unsupported('URLSearchParams of what are no pairs');
    }
    lists.set(
      this,
      pairs.map(pair => pair.map(String)),
    );
  }

  get size() {
    return listOf(this).length;
  }

  /** @param {unknown} name */
  get(name) {
    return listOf(this).find(matching(name))?.[1] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    return listOf(this)
      .filter(matching(name))
      .map(([, value]) => value);
  }

  /** @param {unknown} name @param {unknown} [value] */
  has(name, value) {
    return listOf(this).some(matching(name, value));
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    change(this, [...listOf(this), [`${name}`, `${value}`]]);
  }

  /** @param {unknown} name @param {unknown} [value] */
  delete(name, value) {
    change(
      this,
      listOf(this).filter(pair => !matching(name, value)(pair)),
    );
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const first = listOf(this).findIndex(matching(name));
    const others = listOf(this).filter(pair => !matching(name)(pair));
    others.splice(first < 0 ? others.length : first, 0, [`${name}`, `${value}`]);
    change(this, others);
  }

  sort() {
    const list = [...listOf(this)];
    host.sort.call(list, ([left], [right]) => Number(left > right) - Number(left < right));
    change(this, list);
  }

  /** @param {Function} action @param {unknown} [self] */
  forEach(action, self) {
    for (const [name, value] of /** @type {any} */ (this)) action.call(self, value, name, this);
  }

  keys() {
    return walk(this, ([name]) => name);
  }

  values() {
    return walk(this, ([, value]) => value);
  }

  entries() {
    return walk(this, pair => [...pair]);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return listOf(this)
      .map(pair => pair.map(escape).join('='))
      .join('&');
  }

  get [Symbol.toStringTag]() {
    return 'URLSearchParams';
  }

  /** @param {number} depth */
  [Symbol.for('nodejs.util.inspect.custom')](depth) {
    if (depth < 0) return '[Object]';
    const { inspect } = require('./inspect');
    const entries = listOf(this).map(pair => pair.map(text => inspect(text)).join(' => '));
    if (entries.length === 0) return 'URLSearchParams {}';
    return entries.join(', ').length + 2 > 80
      ? `URLSearchParams {\n  ${entries.join(',\n  ')} }`
      : `URLSearchParams { ${entries.join(', ')} }`;
  }
}

/** Makes `params` follow a URL's query, and the reverse.
 * @param {URLSearchParams} params @param {string} query @param {(query: string) => void} watcher */
function attach(params, query, watcher) {
  lists.set(params, pairsOf(query));
  watchers.set(params, watcher);
  return params;
}

module.exports = { URLSearchParams, attach };
