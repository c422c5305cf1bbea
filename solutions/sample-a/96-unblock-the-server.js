exports.crunch = step => new Promise((resolve, reject) => {
  const timer = setInterval(() => {
    try {
      if (!step()) return;
      resolve();
    } catch (error) {
      reject(error);
    }
    clearInterval(timer);
  }, 1);
});
