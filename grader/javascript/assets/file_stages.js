// readFile and writeFile, made one trip at a time. That is how an abort signal can stop them
// halfway, and how a FileHandle makes them.
const host = require('../host');
const { contents, bytesOf, start } = require('./file_calls');
const { PLANNERS, planRead, planWrite } = require('./file_descriptors');

/**
 * @typedef {(error: unknown, result?: any) => void} Callback
 * @typedef {{promised: boolean, signal?: any, encoding?: unknown}} Manner
 */

const PIECE_SIZE = 512 * 1024;
const BLIND_PIECE_SIZE = 64 * 1024;

/** @param {Manner} manner @param {Callback} done @returns {boolean} whether it did call back */
function givesUp({ signal }, done) {
  if (signal?.aborted) done(require('./abort').abortError(signal));
  return Boolean(signal?.aborted);
}

/** @param {unknown} number @param {Manner} manner @param {Callback} done */
function readAll(number, manner, done) {
  const { promised, encoding } = manner;
  /** @type {Uint8Array[]} */
  const pieces = [];
  /** @param {number} missing Infinity if the file seemed empty */
  function readOn(missing) {
    if (givesUp(manner, done)) return;
    const size = missing === Infinity ? BLIND_PIECE_SIZE : Math.min(missing, PIECE_SIZE);
    /** @type {Callback} */
    const arrived = (error, piece) => {
      if (error) return done(error);
      pieces.push(piece);
      const isShort = promised && missing <= PIECE_SIZE && piece.length < size;
      if (piece.length > 0 && piece.length < missing && !isShort) readOn(missing - piece.length);
      else done(null, contents(bytesOf(require('./buffer').Buffer.concat(pieces)), encoding));
    };
    start(planRead(number, size), promised, arrived);
  }
  if (promised && givesUp(manner, done)) return;
  /** @type {Callback} */
  const measured = (_, stats) => readOn((stats.isFile() && stats.size) || Infinity);
  start(PLANNERS.fstat(number), promised, measured);
}

/** @param {unknown} number @param {ArrayBuffer} data @param {Manner} manner
 * @param {Callback} done */
function writeAll(number, data, manner, done) {
  if (givesUp(manner, done)) return;
  if (manner.promised && data.byteLength === 0) return done(null);
  const size = manner.promised ? PIECE_SIZE : data.byteLength;
  const rest = data.slice(size);
  const written = () => (rest.byteLength > 0 ? writeAll(number, rest, manner, done) : done(null));
  start(planWrite(number, data.slice(0, size)), manner.promised, written);
}

/** @param {import('./file_calls').Plan} plan of a readFile, writeFile or appendFile
 * @param {Manner} manner @param {Callback} done */
function startAbortable(plan, manner, done) {
  const { name, path, data, exclusive } = plan.request;
  const { promised } = manner;
  if (givesUp(manner, done)) return;
  /** @param {[unknown, unknown?]} outcome */
  const unlessAborted = (...outcome) => (!outcome[0] && givesUp(manner, done)) || done(...outcome);
  if (host.wholeFileInATrip) return start(plan, promised, unlessAborted);

  const flag = (data ? name[0] : 'r') + (exclusive ? 'x' : '');
  /** @type {Callback} */
  const opened = (error, number) => {
    if (error) return done(error);
    /** @param {[unknown, unknown?]} outcome */
    const close = (...outcome) => start(PLANNERS.close(number), promised, () => done(...outcome));
    return data ? writeAll(number, data, manner, close) : readAll(number, manner, close);
  };
  start(PLANNERS.open(path, flag), promised, opened);
}

module.exports = { readAll, writeAll, startAbortable };
