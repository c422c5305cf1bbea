// The `stack` of an error. Its frames are no part of an order: output drops them.
const host = require('../host');

const FRAME = '\n    at node:frames:1:1';

/** Frames that hold every word which the program could look for in them, so that a program whose
 * course depends on its frames does something else in a skewed run. */
const otherFrames = () =>
  `${FRAME}\n    at ${host.mainText().replace(/[\s)]+/g, ' ')} (node:frames:2:2)${FRAME.repeat(8)}`;

/** @param {string} heading */
const withFrames = heading => heading + (host.either(false, true) ? otherFrames() : FRAME);

/** @param {object} error @param {string} stack */
function setStack(error, stack) {
  Reflect.defineProperty(error, 'stack', { value: stack, writable: true, configurable: true });
  return stack;
}

/** V8 writes the heading when the stack is first read, so it has a name that was set meanwhile.
 * @param {object} error @param {boolean} hasFrames */
function firstReading(error, hasFrames) {
  const heading = Error.prototype.toString.call(error);
  return setStack(error, hasFrames ? withFrames(heading) : heading);
}

module.exports = { withFrames, setStack, firstReading };
