function firstAnswer(sources, callback) {
  const errors = [];
  let left = sources.length;
  let answered = false;
  sources.forEach((source, index) => {
    source((error, value) => {
      if (answered) return;
      if (error) {
        errors[index] = error;
        if (--left === 0) callback(errors[0]);
      } else {
        answered = true;
        callback(null, value);
      }
    });
  });
}

module.exports = { firstAnswer };
