const net = require('node:net');

const server = net.createServer(socket => {
  socket.on('error', () => console.log('socket error'));
  socket.on('close', () => console.log('socket close'));
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  server.close();
  socket.destroy(new Error('go away'));
  console.log('connection');
});

server.on('close', () => console.log('server close'));
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1'));
