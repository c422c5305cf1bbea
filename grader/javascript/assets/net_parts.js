// What the files of node:net and node:http share: hosts, ports and errors. A member of their
// classes that begins with _ is for each other, not for programs.
const host = require('../host');
const { badType, outOfRange } = require('./codes');

const LOOPBACK = '127.0.0.1';

/** @param {string} name @param {string[]} allowed */
function needOwnHost(name, ...allowed) {
  if (!allowed.includes(name)) {
    host.refuse(
      `the host '${name}' is outside the program, so what it does cannot be predicted. ` +
        `Start a server in the program, and use '${LOOPBACK}'`,
    );
  }
}

/** @param {unknown} port @param {string} role */
function portNumber(port, role) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  const number = Number(port);
  if (isNumeric && Number.isInteger(number) && number >= 0 && number < 65536) return number;
  return host.unsupported(`${role} ${typeof port === 'string' ? 'a path' : 'this port'}`);
}

/**
 * The arguments of listen() and connect(): options, or a port and a host; then a callback.
 * @param {any[]} values
 * @returns {[Record<string, any>, any]}
 */
function placeAndCallback(values) {
  const callback = typeof values.at(-1) === 'function' ? values.at(-1) : undefined;
  const [first, second, third] = callback ? values.slice(0, -1) : values;
  if (typeof first === 'object' && first !== null) return [first, callback];
  const isNamed = typeof second === 'string';
  const backlog = isNamed ? third : (second ?? third);
  return [{ port: first, host: isNamed ? second : undefined, backlog }, callback];
}

/** @param {import('../host').Failure} failure @param {string} syscall @param {string} [place] */
function systemError({ errno, code }, syscall, place = '') {
  return Object.assign(new Error(`${syscall} ${code}${place}`), { errno, code, syscall });
}

/** @param {string} message */
const connectionReset = message => Object.assign(new Error(message), { code: 'ECONNRESET' });

/** @param {any} options @param {string} call @param {string} names */
function refuseOptions(options, call, names) {
  const name = names.split(' ').find(each => options?.[each]);
  if (name) host.unsupported(`the option '${name}' of ${call}`);
}

/**
 * Refuses the members that Node's class has and this one lacks. No guard would do: programs keep
 * properties of their own on sockets and requests, and read them before they set them.
 * @param {Function} type @param {string} owner @param {string} names
 */
function lack(type, owner, names) {
  for (const name of names.split(' ')) {
    const refuse = () => host.unsupported(`${owner}.${name}`);
    Object.defineProperty(type.prototype, name, { get: refuse, set: refuse, configurable: true });
  }
}

/**
 * Node's constructors work without `new`.
 * @template {new (...values: any[]) => object} T
 * @param {T} type @returns {T}
 */
const callable = type =>
  new Proxy(type, {
    apply: (_, self, values) =>
      self instanceof type ? host.unsupported(`${type.name}.call()`) : new type(...values),
  });

/** @param {unknown} ms */
function duration(ms) {
  if (typeof ms !== 'number') throw badType('msecs', 'of type number', ms);
  if (!(ms >= 0 && ms < Infinity)) throw outOfRange('msecs', 'a non-negative finite number', ms);
  return ms;
}

module.exports = {
  LOOPBACK,
  needOwnHost,
  portNumber,
  placeAndCallback,
  systemError,
  connectionReset,
  refuseOptions,
  lack,
  callable,
  duration,
  /** The name that each of this thread's servers listens under, by its port.
   * @type {Map<number, string>} */
  listeners: new Map(),
  /** The ports of the sockets that called "localhost", which is '::1' on some machines.
   * @type {Set<number>} */
  callersByName: new Set(),
};
