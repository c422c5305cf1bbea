function makeTea() {
  console.log('kettle');
  setTimeout(() => console.log('whistle'), 0);
  console.log('cup');
}

makeTea();
console.log('biscuit');
