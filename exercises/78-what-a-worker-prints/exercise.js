const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', text => console.log(text));
  worker.on('exit', () => console.log('exit'));
  console.log('main');
} else {
  console.log('line');
  parentPort.postMessage('message');
}
