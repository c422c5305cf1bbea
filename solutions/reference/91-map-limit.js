async function mapLimit(items, limit, task) {
  const results = [];
  let next = 0;
  async function work() {
    while (next < items.length) {
      const index = next++;
      results[index] = await task(items[index]);
    }
  }
  await Promise.all(Array.from({ length: limit }, work));
  return results;
}

module.exports = { mapLimit };
