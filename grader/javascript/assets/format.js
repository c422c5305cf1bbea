// util.format: how console.log joins its arguments.
const host = require('../host');

/** @param {unknown} value @param {object} [options] @returns {string} */
const inspect = (value, options) => require('./inspect').inspect(value, options);

/** @param {number} number */
const numeral = number => (Object.is(number, -0) ? '-0' : `${number}`);

/** Whether the program, and not the language, says how this object reads as a string.
 * @param {any} object */
function hasOwnWording(object) {
  for (let link = object; link !== null; link = Object.getPrototypeOf(link)) {
    if (Object.hasOwn(link, Symbol.toPrimitive) && !(object instanceof host.Date)) {
      host.unsupported('%s with an object that has Symbol.toPrimitive');
    }
    if (Object.hasOwn(link, 'toString')) {
      const maker = Object.hasOwn(link, 'constructor') ? link.constructor : undefined;
      if (maker?.name === 'Buffer') host.unsupported('%s with a Buffer');
      return link === object || !maker || !(maker.name in globalThis);
    }
  }
  return false;
}

/** @param {(value: any) => number} convert @returns {(value: unknown) => string} */
const numeric = convert => value => numeral(typeof value === 'symbol' ? NaN : convert(value));

/** @type {Record<string, (value: any) => string>} */
const DIRECTIVES = {
  s(value) {
    if (typeof value === 'number' || typeof value === 'bigint') return inspect(value);
    const isObject = typeof value === 'object' && value !== null;
    return isObject && !hasOwnWording(value) ? inspect(value, { depth: 0 }) : String(value);
  },
  d: value => (typeof value === 'bigint' ? `${value}n` : numeric(Number)(value)),
  i: value => (typeof value === 'bigint' ? `${value}n` : numeric(parseInt)(value)),
  f: numeric(parseFloat),
  j(value) {
    try {
      return `${JSON.stringify(value)}`;
    } catch {
      return host.unsupported('%j with a value that has no JSON');
    }
  },
  O: value => inspect(value),
  o: value => (Object(value) === value ? host.unsupported('%o with an object') : inspect(value)),
  c: () => '',
};

/** @param {unknown[]} values */
module.exports = function format(...values) {
  const parts = [];
  if (typeof values[0] === 'string' && values.length > 1) {
    const pattern = /** @type {string} */ (values.shift());
    parts.push(
      pattern.replace(/%([^])/g, (directive, letter) => {
        if (letter === '%') return '%';
        return letter in DIRECTIVES && values.length > 0
          ? DIRECTIVES[letter](values.shift())
          : directive;
      }),
    );
  }
  for (const value of values) parts.push(typeof value === 'string' ? value : inspect(value));
  return parts.join(' ');
};
