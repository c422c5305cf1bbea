const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', text => {
    console.log(text);
    process.nextTick(() => console.log('tick'));
    worker.terminate();
  });
  worker.postMessage('ping');
  queueMicrotask(() => console.log('microtask'));
  console.log('sent');
} else {
  parentPort.on('message', text => parentPort.postMessage(`${text} pong`));
}
