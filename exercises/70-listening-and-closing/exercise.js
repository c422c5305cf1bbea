const net = require('node:net');

const server = net.createServer(() => console.log('connection'));
server.on('close', () => console.log('close'));
server.on('listening', () => {
  console.log('listening');
  setTimeout(() => console.log('timeout'), 50);
  server.close();
});

setImmediate(() => console.log('immediate'));
queueMicrotask(() => console.log('microtask'));
server.listen(0, '127.0.0.1');
console.log('main');
