// url.parse, for a request's path or a plain address of the web.
const host = require('../host');

const PLAIN =
  /^(?:(https?:)\/\/(?:([\w:.-]+)@)?([a-z\d.-]+)(?::(\d+))?)?(\/[^?#]*)?(\?[^#]*)?(#.*)?$/;

class Url {}
for (const name of ['format', 'parse', 'resolve']) {
  Object.defineProperty(Url.prototype, name, { get: () => host.unsupported(`Url.${name}`) });
}

/** @param {string} text @param {boolean} [parsesQuery] */
module.exports = function parse(text, parsesQuery) {
  const found =
    typeof text === 'string' && !/^\/\/|^$|[^!-~]|["'<>\\^`{|}]/.test(text) && PLAIN.exec(text);
  if (!found) return host.unsupported('url.parse of this text');
  require('./warnings').refuseIfHeard('url.parse');
  const [, protocol, auth, hostname, port, given, search, hash] = [...found].map(
    part => part ?? null,
  );
  const pathname = given ?? (protocol && '/');
  const place = hostname && hostname + (port ? `:${port}` : '');
  const path = (pathname ?? '') + (search ?? '');
  const query = search?.slice(1) ?? null;
  const origin = protocol ? `${protocol}//${auth ? `${auth}@` : ''}${place}` : '';
  return Object.assign(new Url(), {
    protocol,
    slashes: protocol && true,
    auth,
    host: place,
    port,
    hostname,
    hash,
    search,
    query: parsesQuery ? require('./querystring').parse(query) : query,
    pathname,
    path: path || null,
    href: origin + path + (hash ?? ''),
  });
};
