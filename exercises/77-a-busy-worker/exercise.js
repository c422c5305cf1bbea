const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', text => console.log(text));
  worker.on('exit', code => console.log(`exit ${code}`));
  setTimeout(() => console.log('timeout'), 50);
  console.log('main');
} else {
  const until = Date.now() + 400;
  while (Date.now() < until);
  parentPort.postMessage('result');
  process.exitCode = 3;
}
