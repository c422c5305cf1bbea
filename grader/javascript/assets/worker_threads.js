// node:worker_threads. Each thread loads only the half that it uses.
const host = require('../host');

/** @param {string} startData */
function joinParent(startData) {
  const { MessagePort, hearing } = require('./channel');
  const { pack, unpack } = require('./transit');
  const handle = host.joinParent((event, text) =>
    parentPort[hearing](event, event === 'message' ? unpack(text) : undefined),
  );
  /** @type {any} */
  const parentPort = new MessagePort(undefined, { handle, pack });
  return { parentPort, workerData: unpack(startData).workerData, threadId: handle.id };
}

module.exports = host.guard(
  {
    isMainThread: host.startData === undefined,
    parentPort: null,
    workerData: null,
    threadId: 0,
    ...(host.startData !== undefined && joinParent(host.startData)),
    get Worker() {
      return require('./worker').Worker;
    },
    get MessageChannel() {
      return require('./channel').MessageChannel;
    },
  },
  'worker_threads',
);
