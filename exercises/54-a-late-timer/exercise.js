const start = Date.now();

setTimeout(() => {
  const elapsed = Date.now() - start;
  console.log(`fired after ${elapsed} ms`);
  console.log(elapsed >= 90 ? 'late' : 'on time');
}, 10);

while (Date.now() - start < 100);
console.log('free');
