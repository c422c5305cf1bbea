const { Writable } = require('node:stream');

const printer = new Writable({
  objectMode: true,
  highWaterMark: 2,
  write(page, encoding, done) {
    console.log(`printing ${page}`);
    setImmediate(done);
  },
});

for (const page of ['A', 'B', 'C']) {
  console.log(`${page}: ${printer.write(page)}`);
}

printer.on('finish', () => console.log('finish'));
printer.on('drain', () => {
  console.log('drain');
  printer.end();
});
