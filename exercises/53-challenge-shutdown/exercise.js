const { port1: socket } = new MessageChannel();
const heartbeat = setInterval(() => {
  console.log('mars');
  socket.close();
  setImmediate(() => console.log('venus'));
  throw new Error('pluto');
}, 50);

socket.on('close', () => {
  console.log('earth');
  clearInterval(heartbeat);
  process.nextTick(() => console.log('moon'));
});

process.on('exit', () => console.log('sun'));
process.on('uncaughtException', error => console.log(error.message));
setTimeout(() => console.log('comet'), 1000).unref();
console.log('saturn');
