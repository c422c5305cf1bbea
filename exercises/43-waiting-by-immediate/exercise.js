let ready = false;

function waitUntilReady() {
  if (ready) {
    console.log('go');
  } else {
    setImmediate(waitUntilReady);
  }
}

setTimeout(() => {
  ready = true;
  console.log('ready');
}, 10);
queueMicrotask(() => console.log('microtask'));
waitUntilReady();
console.log('script');
