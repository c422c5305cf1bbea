exports.mapLimit = (items, limit, task) => new Promise((resolve, reject) => {
  const results = new Array(items.length);
  let started = 0;
  let finished = 0;
  function launch() {
    if (finished === items.length) return resolve(results);
    while (started < items.length && started - finished < limit) {
      const i = started++;
      task(items[i]).then(result => {
        results[i] = result;
        finished++;
        launch();
      }, reject);
    }
  }
  launch();
});
