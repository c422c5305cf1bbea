// process.env and process.argv, for a program that is started with no settings or arguments.
const host = require('../host');

/** Variables that a system, a terminal or npm sets by itself. Any other is taken to be unset. */
const OF_MACHINE = new RegExp(
  '^(_|(OLD)?PWD|HOME.*|(HOST|LOG|USER|COMPUTER)NAME|USER(PROFILE)?|PATH|SHELL|SHLVL|LANG(UAGE)?|' +
    'TZ|TE?MP(DIR)?|(COLOR)?TERM.*|EDITOR|DISPLAY|OS|CI|(LOCAL)?APPDATA|(LC|XDG|SSH|NVM|npm)_.*)$',
  'i',
);

/** A worker has a copy of its parent's.
 * @type {Record<string | symbol, string>} */
const variables = host.startData ? require('./transit').unpack(host.startData).variables : {};

/** @param {string | symbol} name */
function known(name) {
  if (typeof name === 'string' && !Object.hasOwn(variables, name) && OF_MACHINE.test(name)) {
    host.unsupported(`process.env.${name}, which depends on the machine,`);
  }
  return name;
}

const env = new Proxy(variables, {
  get: (_, name) => variables[known(name)],
  has: (_, name) => known(name) in variables,
  set(_, name, value) {
    if (name === 'TZ') host.unsupported('setting process.env.TZ');
    return Reflect.set(variables, name, `${value}`);
  },
  ownKeys: () => host.unsupported('listing process.env, which depends on the machine,'),
});

const argv = ['', `${host.folder}/${host.mainFile}`];
Object.defineProperty(argv, 0, { get: () => (host.quirk() ? '/usr/bin/node' : '…') });
Object.defineProperty(argv, Symbol.for('nodejs.util.inspect.custom'), {
  value: () => host.unsupported('printing process.argv as a whole'),
});

module.exports = { variables, env, argv };
