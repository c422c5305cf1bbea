const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

let count = 0;

if (isMainThread) {
  const ask = name =>
    new Promise(resolve => {
      new Worker(__filename, { workerData: name }).on('message', text => {
        console.log(text);
        resolve();
      });
    });
  Promise.all([ask('red'), ask('blue')]).then(() => console.log(`main ${count}`));
} else {
  count++;
  parentPort.postMessage(`${workerData} ${count}`);
}
