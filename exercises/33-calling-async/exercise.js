async function bake() {
  console.log('mix');
  await null;
  console.log('oven');
  return 'bread';
}

console.log('apron');
bake().then(result => console.log(result));
console.log('dishes');
