// The errors that streams raise themselves.
const host = require('../host');

const MESSAGES = {
  ERR_METHOD_NOT_IMPLEMENTED: 'The % method is not implemented',
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  ERR_STREAM_ALREADY_FINISHED: 'Cannot call % after a stream was finished',
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: 'Cannot call % after a stream was destroyed',
  ERR_STREAM_NULL_VALUES: 'May not write null values to stream',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
  ERR_USE_AFTER_CLOSE: '% was closed',
};

/** @param {keyof typeof MESSAGES} code @param {string} [subject] */
function streamError(code, subject = '') {
  const Kind = code === 'ERR_STREAM_NULL_VALUES' ? TypeError : Error;
  return require('./codes').coded(Kind, code, MESSAGES[code].replace('%', subject));
}

const badChunk = () => host.badArgument('the chunk is neither text nor bytes');

/** @param {{reason: unknown}} [signal] */
const abortError = signal => require('./abort').abortError(signal);

/** The error of a step that can fail twice.
 * @param {any} lesser @param {any} chief gives its words to an error that holds both */
function eitherError(lesser, chief) {
  if (!lesser || !chief || lesser === chief) return lesser || chief;
  if (Array.isArray(chief.errors)) host.unsupported('a stream that fails in three ways at once');
  return Object.assign(new AggregateError([chief, lesser], chief.message), { code: chief.code });
}

module.exports = { streamError, badChunk, abortError, eitherError };
