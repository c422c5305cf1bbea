function pack(container, fill) {
  console.log('open ' + container);
  fill();
  console.log('close ' + container);
}

function addGift() {
  console.log('gift');
}

function addBag() {
  pack('bag', addGift);
  console.log('card');
}

pack('box', addBag);
console.log('label');
