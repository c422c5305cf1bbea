exports.crunch = async step => {
  while (!step()) await Promise.resolve();
};
