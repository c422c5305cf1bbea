// Where Node's streams changed between versions, as measured.
const host = require('../host');

/** The first version with each behaviour. */
const SINCE = {
  largeMark: 22,
  noReadAheadWhileReading: 22,
  pipelineAwaitsEveryStage: 22,
  destroyedIgnoresFlowControl: 24,
  pipeCatchesWrite: 24,
  pipelineRejectsClosedStage: 24,
  pipelinePrefersCauseToAbort: 24,
  fromKeepsDestroyOption: 24,
  readlineStaysClosed: 24,
  readlineBreaksAtSeparators: 24,
  readTakesOneChunk: 26,
  quietEndWithoutConsumer: 26,
  oneEndTick: 26,
  unpipeAlwaysReleases: 26,
  lateDecoderEnds: 26,
  iteratorIsNoGenerator: 26,
  finishedJudgesAtOnce: 26,
  httpJoinsWrites: 26,
  httpEndsSooner: 26,
};

/** @param {keyof typeof SINCE} change */
module.exports = change => host.nodeMajor >= SINCE[change];
