// node:url and the global URL, for the schemes that have a host, and for files.
const host = require('../host');

/** @type {Record<string, string>} */
const PORTS = {
  'http:': '80',
  'https:': '443',
  'ws:': '80',
  'wss:': '443',
  'ftp:': '21',
  'file:': '',
};
const SHOWN =
  'href origin protocol username password host hostname port pathname search searchParams hash';

/** @typedef {Record<'protocol' | 'username' | 'password' | 'hostname' | 'port' | 'pathname' | 'search' | 'hash', string>} Parts */

/** @param {string} text @param {string} marks those to escape, besides all but printable ASCII */
const escaped = (text, marks) =>
  text.replace(/[^\w/.-]/gu, character => {
    if (!marks.includes(character))
      return /[!-~]/.test(character) ? character : encodeURIComponent(character);
    return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  });

/** @param {string} text @param {string} lead @param {string} marks */
const suffix = (text, lead, marks) => text && lead + escaped(text.slice(1), marks);
/** @param {string} text with its question mark, or empty */
const searchOf = text => suffix(text, '?', `"#<>'`);
/** @param {string} text with its number sign, or empty */
const hashOf = text => suffix(text, '#', '"<>`');

/** @param {string} path */
function pathOf(path) {
  if (/[\^|]/.test(path)) host.unsupported('a URL with ^ or | in its path');
  const names = [];
  const given = escaped(path, '"#<>?`{}')
    .replace(/^[/\\]/, '')
    .split(/[/\\]/);
  for (const [index, name] of given.entries()) {
    const dots = name.replace(/%2e/gi, '.');
    if (dots === '..') names.pop();
    if (dots !== '.' && dots !== '..') names.push(name);
    else if (index === given.length - 1) names.push('');
  }
  return `/${names.join('/')}`;
}

/** @param {string} text @param {string} protocol @returns {Partial<Parts> | undefined} */
function authorityOf(text, protocol) {
  const [, username = '', password = '', name, port = ''] =
    /^(?:([^:]*)(?::(.*))?@)?(\[.*\]|[^:]*)(?::(.*))?$/.exec(text) ?? [];
  const hostname = name.toLowerCase();
  if (/[ <>^|]/.test(name) || !/^\d*$/.test(port) || +port > 65535) return undefined;
  if (!name && protocol !== 'file:') return undefined;
  const isAddress =
    /^(\d+\.){3}\d+$/.test(name) && name.split('.').every(part => `${+part & 255}` === part);
  const isName = /^[\w.-]*$/.test(name) && !/xn--|(^|\.)(\d+|0x\w*)\.?$/.test(hostname);
  if (!(isAddress || isName || name === '[::1]') || (protocol === 'file:' && text)) {
    host.unsupported(`a URL with the host '${text}'`);
  }
  const [user, secret] = [username, password].map(part => escaped(part, '"<>`{}:;=@[]^|'));
  const number = port && `${+port}`;
  return {
    username: user,
    password: secret,
    hostname,
    port: number === PORTS[protocol] ? '' : number,
  };
}

/** @param {string} text @param {Parts} [base] @returns {Parts | undefined} undefined if it is no URL */
function partsOf(text, base) {
  const [, scheme, start, search, hash = ''] =
    /^([a-z][a-z\d+.-]*:)?([^?#]*)(\?[^#]*)?(#.*)?$/is.exec(
      text.replace(/^[\0- ]+|[\0- ]+$|[\t\n\r]/g, ''),
    ) ?? [];
  const protocol = scheme?.toLowerCase() ?? base?.protocol;
  if (!protocol) return undefined;
  if (!(protocol in PORTS)) host.unsupported(`a URL with the scheme ${protocol}`);
  const ending = { search: searchOf(search ?? ''), hash: hashOf(hash) };
  if (base?.protocol === protocol && !/^[/\\]{2}/.test(start)) {
    if (!start) return { ...base, ...ending, ...(!search && { search: base.search }) };
    const folder = /^[/\\]/.test(start) ? '' : base.pathname.replace(/[^/]*$/, '');
    return { ...base, ...ending, pathname: pathOf(folder + start) };
  }
  const pattern = protocol === 'file:' ? /^(?:\/\/([^/]*))?(.*)$/s : /^[/\\]*([^/\\]*)(.*)$/s;
  const [, authority = '', path] = pattern.exec(start) ?? [];
  const place = authorityOf(authority, protocol);
  return place && /** @type {Parts} */ ({ protocol, ...place, pathname: pathOf(path), ...ending });
}

/** @param {unknown} text @param {unknown} [base] */
function resolved(text, base) {
  const start = base === undefined ? undefined : partsOf(`${base}`);
  return base !== undefined && !start ? undefined : partsOf(`${text}`, start);
}

/** @param {unknown} text @param {unknown} [base] @returns {never} */
function invalid(text, base) {
  const facts = {
    code: 'ERR_INVALID_URL',
    input: `${text}`,
    ...(base !== undefined && { base: `${base}` }),
  };
  throw Object.assign(new TypeError('Invalid URL'), facts);
}

class URL {
  #parts;
  /** @type {any} */
  #params;

  /** @param {unknown} text @param {unknown} [base] */
  constructor(text, base) {
    this.#parts = resolved(text, base) ?? invalid(text, base);
  }

  /** @param {unknown} text @param {unknown} [base] */
  static canParse(text, base) {
    return resolved(text, base) !== undefined;
  }

  /** @param {string} authority */
  #moveTo(authority) {
    const { hostname, port } =
      authorityOf(authority, this.protocol) ?? host.unsupported('this change to a URL');
    Object.assign(this.#parts, { hostname, port });
  }

  #followQuery() {
    require('./search_params').attach(this.#params, this.#parts.search.slice(1), query => {
      this.#parts.search = query && `?${query}`;
    });
  }

  get href() {
    const { protocol, username, password, pathname, search, hash } = this.#parts;
    const user = username + (password && `:${password}`);
    return `${protocol}//${user && `${user}@`}${this.host}${pathname}${search}${hash}`;
  }

  set href(text) {
    this.#parts = resolved(text) ?? invalid(text);
    if (this.#params) this.#followQuery();
  }

  get origin() {
    return this.protocol === 'file:' ? 'null' : `${this.protocol}//${this.host}`;
  }

  get protocol() {
    return this.#parts.protocol;
  }

  set protocol(text) {
    if (!/^(http|ws)s?:?$/.test(text) || this.protocol === 'file:')
      host.unsupported('this change to a URL');
    this.#parts.protocol = text.replace(/:?$/, ':');
    this.#moveTo(this.host);
  }

  get username() {
    return this.#parts.username;
  }

  set username(_) {
    host.unsupported("changing a URL's user");
  }

  get password() {
    return this.#parts.password;
  }

  set password(_) {
    host.unsupported("changing a URL's user");
  }

  get host() {
    return this.hostname + (this.port && `:${this.port}`);
  }

  set host(text) {
    this.#moveTo(/:\d+$/.test(text) ? text : `${text}:${this.port}`);
  }

  get hostname() {
    return this.#parts.hostname;
  }

  set hostname(text) {
    this.#moveTo(`${text}:${this.port}`);
  }

  get port() {
    return this.#parts.port;
  }

  set port(text) {
    this.#moveTo(`${this.hostname}:${text}`);
  }

  get pathname() {
    return this.#parts.pathname;
  }

  set pathname(text) {
    this.#parts.pathname = pathOf(`${text}`);
  }

  get search() {
    return this.#parts.search.replace(/^\?$/, '');
  }

  set search(text) {
    this.#parts.search = searchOf(`${text}`.replace(/^(?=[^?])/, '?'));
    if (this.#params) this.#followQuery();
  }

  get searchParams() {
    if (!this.#params) {
      this.#params = new (require('./search_params').URLSearchParams)();
      this.#followQuery();
    }
    return this.#params;
  }

  get hash() {
    return this.#parts.hash.replace(/^#$/, '');
  }

  set hash(text) {
    this.#parts.hash = hashOf(`${text}`.replace(/^(?=[^#])/, '#'));
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  get [Symbol.toStringTag]() {
    return 'URL';
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) host.unsupported('printing a URL so deep in a value');
    const fields = SHOWN.split(' ').map(name => [name, Reflect.get(this, name)]);
    return `${this.constructor.name} ${inspect(Object.fromEntries(fields), options)}`;
  }
}
host.guard(URL.prototype, 'URL');

/** @param {unknown} url */
function fileURLToPath(url) {
  const { protocol, pathname } = new URL(url);
  return protocol === 'file:'
    ? decodeURIComponent(pathname)
    : host.unsupported('the path of a URL that is not of a file');
}

/** @param {string} path */
function pathToFileURL(path) {
  if (/[^\w./-]/.test(path)) host.unsupported('pathToFileURL of a path with unusual characters');
  return new URL(`file://${require('./path').resolve(path)}${path.endsWith('/') ? '/' : ''}`);
}

module.exports = host.guard(
  {
    URL,
    fileURLToPath,
    pathToFileURL,
    /** @param {string} text @param {boolean} [parsesQuery] */
    parse: (text, parsesQuery) => require('./legacy_url')(text, parsesQuery),
    get URLSearchParams() {
      return require('./search_params').URLSearchParams;
    },
  },
  'url',
);
