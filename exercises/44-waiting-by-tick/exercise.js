let ready = false;

function waitUntilReady() {
  if (ready) {
    console.log('go');
  } else {
    process.nextTick(waitUntilReady);
  }
}

setTimeout(() => {
  ready = true;
  console.log('ready');
}, 10);
queueMicrotask(() => console.log('microtask'));
waitUntilReady();
process.nextTick(() => console.log('tick'));
console.log('script');
