exports.retry = async (attempt, tries, ms) => {
  for (;;) {
    try {
      const timeout = new Promise((_, reject) => setTimeout(reject, ms, new Error('timeout')));
      return await Promise.race([attempt(), timeout]);
    } catch (error) {
      if (--tries === 0) throw error;
    }
  }
};
