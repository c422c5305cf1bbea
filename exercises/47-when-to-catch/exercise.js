const coffee = Promise.reject(new Error('no coffee'));
const tea = Promise.reject(new Error('no tea'));
const show = error => console.log(error.message);

setImmediate(() => {
  console.log('immediate');
  coffee.catch(show);
});
process.nextTick(() => {
  console.log('tick');
  tea.catch(show);
});
console.log('script');
