async function serve() {
  console.log('serve');
}

async function left() {
  await serve();
  console.log('left volley');
  await null;
  console.log('left smash');
}

async function right() {
  console.log('right ready');
  await null;
  console.log('right lob');
}

left();
right();
Promise.resolve().then(() => console.log('applause'));
