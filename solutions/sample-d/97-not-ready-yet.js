exports.createClient = connect => {
  let connection, failure;
  connect().then(opened => (connection = opened), error => (failure = error));
  return {
    async query(text) {
      if (!connection) await new Promise(resolve => setTimeout(resolve, 200));
      if (failure) throw failure;
      return connection.send(text);
    },
  };
};
