async function mapLimit(items, limit, task) {
  return Promise.all(items.map(item => task(item)));
}

module.exports = { mapLimit };
