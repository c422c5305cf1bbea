console.log('oak');

const loading = import('./lazy.mjs');
Promise.resolve().then(() => console.log('elm'));
console.log('ash');

import './eager.mjs';

const { tree } = await loading;
await import('./lazy.mjs');
console.log(tree);
