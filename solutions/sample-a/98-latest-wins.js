exports.createSearch = (lookUp, show) => {
  let begun = 0;
  let shown = 0;
  return text => {
    const number = ++begun;
    lookUp(text).then(result => {
      if (number < shown) return;
      shown = number;
      show(result);
    });
  };
};
