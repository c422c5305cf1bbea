function explode() {
  console.log('fuse');
  throw new Error('boom');
}

try {
  setTimeout(explode, 0);
  console.log('armed');
} catch (error) {
  console.log('caught');
}

setTimeout(() => console.log('sweep'), 0);
console.log('script');
