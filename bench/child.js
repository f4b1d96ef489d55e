// The far end of `callInNode`. It exits by itself, since a peer may leave threads running.
process.once('message', async ({ file, name, argument }) => {
  const reply = (answer) => process.send(answer, () => process.exit());
  try {
    reply({ result: await (await import(`./${file}`))[name](argument) });
  } catch (error) {
    reply({ error: String(error) });
  }
});
