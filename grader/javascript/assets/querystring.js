// node:querystring, and the escapes that URLs share with it.
const host = require('../host');

/** Leaves a faulty escape as it is.
 * @param {string} text */
const unescape = text =>
  `${text}`.replace(/(%[\da-f]{2})+/gi, escapes =>
    host.decode(Uint8Array.from(escapes.slice(1).split('%'), pair => parseInt(pair, 16)).buffer),
  );

/** @param {unknown} text */
const escape = text => encodeURIComponent(`${text}`);

/** @param {string} query @returns {[string, string][]} */
const pairsOf = (query, separator = '&', equals = '=') =>
  query
    .split(separator)
    .filter(Boolean)
    .map(pair => {
      const [name, ...rest] = pair.replaceAll('+', ' ').split(equals);
      return [unescape(name), unescape(rest.join(equals))];
    });

/** @param {unknown} query @param {string} [separator] @param {string} [equals] @param {unknown} [options] */
function parse(query, separator, equals, options) {
  require('./checks').knownOptions(options, 'querystring.parse');
  const values = Object.create(null);
  if (typeof query !== 'string') return values;
  for (const [name, value] of pairsOf(query, separator || undefined, equals || undefined)) {
    values[name] = name in values ? [values[name], value].flat() : value;
  }
  return values;
}

/** @param {unknown} value */
const isWritten = value =>
  ['string', 'boolean', 'bigint'].includes(typeof value) || Number.isFinite(value);

/** @param {any} values @param {string} [separator] @param {string} [equals] @param {unknown} [options] */
function stringify(values, separator, equals, options) {
  require('./checks').knownOptions(options, 'querystring.stringify');
  return Object.entries(typeof values === 'object' ? (values ?? {}) : {})
    .flatMap(([name, all]) =>
      [all]
        .flat()
        .map(value => escape(name) + (equals || '=') + (isWritten(value) ? escape(value) : '')),
    )
    .join(separator || '&');
}

const querystring = { parse, stringify, decode: parse, encode: stringify, escape, unescape };
module.exports = host.guard(
  Object.defineProperty(querystring, 'pairsOf', { value: pairsOf }),
  'querystring',
);
