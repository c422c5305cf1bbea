const http = require('node:http');

const server = http.createServer((request, response) => {
  console.log(`request ${request.url}`);
  setImmediate(() => console.log('immediate'));
  queueMicrotask(() => console.log('microtask'));
  response.on('finish', () => console.log('finish'));
  response.end('hello');
  console.log('handler returns');
});

server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, path: '/hi', agent: false };
  http.get(options, response => {
    let body = '';
    response.on('data', text => (body += text));
    response.on('end', () => {
      console.log(`body ${body}`);
      server.close();
    });
  });
  console.log('asked');
});
