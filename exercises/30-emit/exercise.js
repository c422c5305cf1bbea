const EventEmitter = require('node:events');

const door = new EventEmitter();
door.on('ring', () => console.log('dog'));
door.once('ring', () => console.log('cat'));

process.nextTick(() => console.log('tick'));
door.emit('ring');
console.log('visitor');
door.emit('ring');
door.on('ring', () => console.log('owner'));
