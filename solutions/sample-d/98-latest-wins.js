exports.createSearch = (lookUp, show) => {
  let latest;
  return async text => {
    latest = text;
    const result = await lookUp(text);
    if (text === latest) show(result);
  };
};
