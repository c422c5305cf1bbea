exports.createClient = connect => {
  let run = null;
  const queue = [];
  const open = handler => queue.forEach((run = handler));
  connect().then(
    connection => open(({ text, resolve }) => resolve(connection.send(text))),
    error => open(({ reject }) => reject(error)),
  );
  return {
    query: text => new Promise((resolve, reject) => {
      const job = { text, resolve, reject };
      if (run) run(job);
      else queue.push(job);
    }),
  };
};
