async function within(ms, promise) {
  let timer;
  const timeout = new Promise((resolve, reject) => {
    timer = setTimeout(reject, ms, new Error('timeout'));
  });
  try {
    return await Promise.race([promise, timeout]);
  } finally {
    clearTimeout(timer);
  }
}

async function retry(attempt, tries, ms) {
  for (let left = tries - 1; ; left--) {
    try {
      return await within(ms, attempt());
    } catch (error) {
      if (left === 0) throw error;
    }
  }
}

module.exports = { retry };
