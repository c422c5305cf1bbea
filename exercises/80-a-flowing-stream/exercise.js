const { Readable } = require('node:stream');

const fruit = new Readable({ objectMode: true, read() {} });
fruit.push('apple');
fruit.push('pear');

process.nextTick(() => console.log('tick'));
fruit.on('data', name => {
  console.log(name);
  if (name === 'pear') fruit.push(null);
});
fruit.on('end', () => console.log('end'));

setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
console.log('script');
