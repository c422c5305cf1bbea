function byHand(deliver, parcel) {
  deliver(parcel);
}

function byPost(deliver, parcel) {
  setImmediate(deliver, parcel);
}

byPost(console.log, 'books');
byHand(console.log, 'flowers');
byPost(console.log, 'shoes');
byHand(console.log, 'cake');
