console.log('menu');

const meal = new Promise(resolve => {
  console.log('cook');
  resolve('soup');
  console.log('tidy');
  resolve('salad');
});

meal.then(dish => console.log(dish));
console.log('table');
