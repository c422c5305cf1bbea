const EventEmitter = require('node:events');

function startDownload() {
  const download = new EventEmitter();
  setImmediate(() => download.emit('status', 'saved'));
  process.nextTick(() => download.emit('status', 'connected'));
  download.emit('status', 'queued');
  return download;
}

startDownload().on('status', status => console.log(status));
console.log('script');
