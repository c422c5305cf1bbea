// The file calls that take a descriptor, and open().
const host = require('../host');
const { pathOf, bytesOf, accessOf, expectOwnersMode } = require('./file_calls');
const { statsOf } = require('./file_paths');

/**
 * @typedef {import('./file_calls').Plan} Plan
 * @typedef {ReturnType<typeof accessOf> & {
 *   path: string, descriptor: number, position: number, calls: number, isMoving: boolean
 * }} File `isMoving`: a call that uses `position` is under way
 */

const AT_END = -1;

/** @type {Map<unknown, File>} By the number that the program knows. */
const files = new Map();

/** @param {unknown} number */
const fileOf = number =>
  files.get(number) ?? host.unsupported('using a descriptor that is not open');

/** @param {string} name @param {File} file @param {Partial<host.FileRequest>} [details]
 * @returns {Plan} */
function callOn(name, file, details) {
  const { path, descriptor } = file;
  file.calls++;
  return { request: { name, path, descriptor, ...details }, over: () => file.calls-- };
}

/** A read or a write, at `position` or else where the last one ended.
 * @param {'read' | 'write'} name @param {File} file @param {unknown} position
 * @param {{size?: number, data?: ArrayBuffer}} details @returns {Plan} */
function transfer(name, file, position, details) {
  if (!file[`${name}s`]) host.unsupported(`${name} of a file that was not opened for it`);
  if (name === 'write' && file.appends) {
    file.position = Number.NaN;
    return callOn(name, file, { ...details, offset: AT_END });
  }
  const isPlaced = (typeof position === 'number' || typeof position === 'bigint') && position >= 0;
  if (isPlaced) return callOn(name, file, { ...details, offset: Number(position) });
  if (file.isMoving || Number.isNaN(file.position)) {
    host.unsupported(`${name} at a position that another call on the descriptor decides`);
  }
  file.isMoving = true;
  const { request, over } = callOn(name, file, { ...details, offset: file.position });
  return {
    request,
    over(reply) {
      over?.(reply);
      file.isMoving = false;
      file.position += (details.data ?? reply.bytes)?.byteLength ?? 0;
    },
  };
}

/** The part of a buffer that a call names, by options or by up to three numbers.
 * @param {any} buffer @param {any[]} range @returns {{part: Uint8Array, position: unknown}} */
function partOf(buffer, [first, ...rest]) {
  const [offset, length, position] =
    typeof first === 'object' && first
      ? [first.offset, first.length, first.position]
      : [first, ...rest];
  const from = offset ?? 0;
  const size = length ?? buffer?.byteLength - from;
  if (!(ArrayBuffer.isView(buffer) && from >= 0 && size >= 0 && from + size <= buffer.byteLength)) {
    host.unsupported('this buffer or range in a call on a descriptor');
  }
  return { part: new Uint8Array(buffer.buffer, buffer.byteOffset + from, size), position };
}

/** @type {Record<string, (...values: any[]) => Plan>} */
const PLANNERS = {
  open(given, flag, mode) {
    const access = accessOf(flag ?? 'r');
    const path = pathOf(given);
    expectOwnersMode(mode ?? undefined);
    /** @param {host.FileReply} reply */
    function result({ descriptor }) {
      const number = host.newSerial();
      files.set(number, { ...access, path, descriptor, position: 0, calls: 0, isMoving: false });
      return number;
    }
    return { request: { name: 'open', path, ...access }, result };
  },
  close(number) {
    const file = fileOf(number);
    if (file.calls > 0) host.unsupported('closing a descriptor while a call on it is under way');
    files.delete(number);
    return callOn('close', file);
  },
  fstat: number => ({ ...callOn('fstat', fileOf(number)), result: statsOf }),
  fsync: number => callOn('fsync', fileOf(number)),
  read(number, target, ...range) {
    const options = ArrayBuffer.isView(target) ? undefined : (target ?? {});
    const buffer = options ? (options.buffer ?? require('./buffer').Buffer.alloc(16384)) : target;
    const { part, position } = partOf(buffer, options ? [options] : range);
    if (part.length === 0) host.unsupported('a read of no bytes');
    /** @param {host.FileReply} reply */
    function result({ bytes }) {
      part.set(new Uint8Array(bytes));
      return bytes.byteLength;
    }
    const plan = transfer('read', fileOf(number), position, { size: part.length });
    return { ...plan, result, extra: buffer };
  },
  write(number, source, ...rest) {
    const isText = typeof source === 'string';
    const { part, position } = isText ? { part: source, position: rest[0] } : partOf(source, rest);
    const data = bytesOf(part, isText && rest[1]);
    if (data.byteLength === 0 && !isText) host.unsupported('a write of no bytes');
    const plan = transfer('write', fileOf(number), position, { data });
    return { ...plan, result: () => data.byteLength, extra: source };
  },
};

/** A write for the library's own use, which may be empty.
 * @param {unknown} number @param {ArrayBuffer} data @param {number} [position] */
const planWrite = (number, data, position) => transfer('write', fileOf(number), position, { data });

/** The same for a read, whose result is the bytes.
 * @param {unknown} number @param {number} size @param {number} [position] @returns {Plan} */
const planRead = (number, size, position) => ({
  ...transfer('read', fileOf(number), position, { size }),
  result: ({ bytes }) => new (require('./buffer').Buffer)(bytes),
});

module.exports = { PLANNERS, planWrite, planRead };
