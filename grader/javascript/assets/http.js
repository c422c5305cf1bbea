// node:http. Each half is loaded when it is first used.
const host = require('../host');
const { callable } = require('./net_parts');

/** @param {any[]} values */
const request = (...values) => new (require('./http_client').ClientRequest)(...values);

const http = {
  /** @param {unknown} [options] @param {unknown} [listener] */
  createServer: (options, listener) => new (require('./http_server').Server)(options, listener),
  request,
  /** @param {any[]} values */
  get: (...values) => request(...values).end(),
};

/** @type {Record<string, () => unknown>} */
const LAZY = {
  Agent: () => callable(require('./http_agent').Agent),
  ClientRequest: () => require('./http_client').ClientRequest,
  IncomingMessage: () => require('./http_incoming').IncomingMessage,
  OutgoingMessage: () => require('./http_outgoing').OutgoingMessage,
  STATUS_CODES: () => require('./http_status'),
  Server: () => callable(require('./http_server').Server),
  ServerResponse: () => require('./http_server').ServerResponse,
  globalAgent: () => require('./http_agent').globalAgent,
};
for (const [name, load] of Object.entries(LAZY)) {
  /** @type {unknown} */
  let value;
  Object.defineProperty(http, name, {
    get: () => (value ??= load()),
    set() {
      host.unsupported(`replacing http.${name}`);
    },
    enumerable: true,
  });
}

module.exports = host.guard(http, 'http');
