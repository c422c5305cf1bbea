exports.mapLimit = async (items, limit, task) => {
  const queue = [...items];
  const results = [];
  async function work() {
    while (queue.length > 0) results.push(await task(queue.shift()));
  }
  await Promise.all(Array.from({ length: limit }, work));
  return results;
};
