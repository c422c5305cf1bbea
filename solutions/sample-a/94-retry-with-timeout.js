exports.retry = function retry(attempt, tries, ms) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('timeout')), ms);
    attempt().then(resolve, reject).finally(() => clearTimeout(timer));
  }).catch(error => (tries > 1 ? retry(attempt, tries - 1, ms) : Promise.reject(error)));
};
