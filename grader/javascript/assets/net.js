// node:net.
const host = require('../host');
const { callable } = require('./net_parts');
const { Server } = require('./net_server');
const { Socket, connect } = require('./net_socket');

/** @param {unknown} text */
const isIPv4 = text => /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(`${text}`);
/** @param {unknown} text */
const isIPv6 = text => `${text}`.includes(':') && host.unsupported('testing an IPv6 address');

module.exports = host.guard(
  {
    Server: callable(Server),
    Socket: callable(Socket),
    connect,
    createConnection: connect,
    /** @param {unknown} [options] @param {unknown} [listener] */
    createServer: (options, listener) => new Server(options, listener),
    /** @param {unknown} text */
    isIP: text => (isIPv4(text) ? 4 : Number(isIPv6(text))),
    isIPv4,
    isIPv6,
  },
  'net',
);
