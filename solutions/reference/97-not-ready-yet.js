function createClient(connect) {
  const connecting = connect();
  return {
    async query(text) {
      const connection = await connecting;
      return connection.send(text);
    },
  };
}

module.exports = { createClient };
