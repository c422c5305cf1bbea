let drips = 0;
const tap = setInterval(() => console.log(`drip ${++drips}`), 200);

setTimeout(() => {
  clearInterval(tap);
  console.log('wrench');
}, 500);

setTimeout(() => console.log('bucket'), 100);
setTimeout(() => console.log('mop'), 300);
