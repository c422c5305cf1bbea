exports.firstAnswer = (sources, callback) => {
  const errors = [];
  let answered = false;
  for (const source of sources) {
    source((error, value) => {
      if (error && errors.push(error) === sources.length) callback(errors[0]);
      if (error || answered) return;
      answered = true;
      callback(null, value);
    });
  }
};
