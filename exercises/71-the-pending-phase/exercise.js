const net = require('node:net');

const server = net.createServer(socket => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  socket.on('finish', () => console.log('finish'));
  socket.end();
  queueMicrotask(() => console.log('microtask'));
  console.log('connection');
  server.close();
});

server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1'));
