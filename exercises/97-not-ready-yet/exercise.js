function createClient(connect) {
  let connection;
  connect().then(opened => (connection = opened));
  return {
    async query(text) {
      if (!connection) await new Promise(resolve => setTimeout(resolve, 50));
      return connection.send(text);
    },
  };
}

module.exports = { createClient };
