setTimeout(() => console.log('train'), 400);

setTimeout(() => {
  console.log('bus');
  setTimeout(() => console.log('ferry'), 200);
}, 100);

setTimeout(() => console.log('tram'), 200);
