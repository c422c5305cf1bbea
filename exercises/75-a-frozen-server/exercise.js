const http = require('node:http');

function get(path) {
  const options = { host: '127.0.0.1', port: server.address().port, path, agent: false };
  http.get(options, response => {
    response.resume().on('end', () => {
      console.log(`answer ${path}`);
      if (path === '/fast') server.close();
    });
  });
}

const server = http.createServer((request, response) => {
  console.log(`start ${request.url}`);
  if (request.url === '/slow') {
    get('/fast');
    setTimeout(() => console.log('timeout'), 50);
    const until = Date.now() + 150;
    while (Date.now() < until);
  }
  response.end();
  console.log(`done ${request.url}`);
});

server.listen(0, '127.0.0.1', () => get('/slow'));
