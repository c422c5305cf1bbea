function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

let page = 0;

function printPage() {
  block(60);
  console.log(`page ${++page}`);
  if (page < 3) {
    Promise.resolve().then(printPage);
  }
}

setTimeout(() => console.log('click'), 10);
printPage();
