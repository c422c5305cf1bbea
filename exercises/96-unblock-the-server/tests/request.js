const http = require('node:http');
const { crunch } = require('../exercise');

let isServed = false;

const server = http.createServer((request, response) => {
  console.log('a request is served');
  isServed = true;
  response.end();
  server.close();
});

server.listen(0, '127.0.0.1', () => {
  crunch(() => isServed).then(() => console.log('the work is done'));
  const { port } = server.address();
  http.get({ host: '127.0.0.1', port, agent: false }, response => response.resume());
});
