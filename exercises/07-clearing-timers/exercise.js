setTimeout(() => console.log('blue'), 150);
const red = setTimeout(() => console.log('red'), 50);

setTimeout(() => {
  console.log('amber');
  clearTimeout(red);
  clearTimeout(green);
}, 50);

const green = setTimeout(() => console.log('green'), 50);
