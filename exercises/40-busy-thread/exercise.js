function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

setTimeout(() => console.log('long delay'), 50);
block(150);
setTimeout(() => console.log('short delay'), 0);
console.log('script');
