const net = require('node:net');

const server = net.createServer(socket => {
  socket.on('data', text => {
    console.log(`server: ${text}`);
    socket.write('ok');
  });
  socket.on('end', () => console.log('server: end'));
  server.close();
});

server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    client.write('a');
    client.write('b');
    setImmediate(() => console.log('immediate'));
  });
  client.on('data', text => {
    console.log(`client: ${text}`);
    client.end();
  });
});
