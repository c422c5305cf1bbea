setTimeout(() => console.log('rice'), 200);
setTimeout(() => console.log('eggs'), 100);
setTimeout(() => console.log('toast'), 0);
setTimeout(() => console.log('beans'), 100);
console.log('plates');
