// node:stream/promises
const host = require('../host');
const watching = require('./stream_finished');

/** @param {any} stream @param {any} [options] */
const finished = (stream, options) =>
  new Promise((resolve, reject) => {
    const unwatch = watching.finished(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) unwatch();
      if (error) reject(error);
      else resolve(undefined);
    });
  });

/** @param {any[]} stages and then, perhaps, options */
const pipeline = (...stages) =>
  new Promise((resolve, reject) => {
    const { startPipeline, isIterable } = require('./stream_pipeline');
    const last = stages[stages.length - 1];
    const isStage =
      typeof last !== 'object' ||
      watching.isStream(last) ||
      isIterable(last) ||
      require('./stream_pipe').isStandardOutput(last);
    const options = isStage ? undefined : stages.pop();
    /** @param {unknown} error @param {unknown} result */
    const settle = (error, result) => (error ? reject(error) : resolve(result));
    startPipeline(stages, settle, options);
  });

module.exports = host.guard({ finished, pipeline }, 'stream/promises');
