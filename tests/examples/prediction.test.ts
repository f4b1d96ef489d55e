import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { connect } from '../../examples/prediction/client.js';
import { startServer } from '../../examples/prediction/server.js';
import { saveCharacters } from '../../src/index.js';

const stateOf = ({ world, player }) => saveCharacters(world, { only: [player] });

test('one correction, by restoring and replaying, leaves client and server on equal bits', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const corrections = [];
  const onCorrection = (ticks, metres) => corrections.push({ ticks, metres });
  const client = await connect(server.url, { latency: 50, onCorrection });
  onTestFinished(client.close);

  // All at once, so that the client's last state can only come from its replay.
  for (let tick = 0; tick < 180; tick++) client.predict(Int8Array.of(0, 127, Number(tick === 160)));
  const guess = stateOf(client);
  await expect.poll(() => client.unconfirmed.length, { timeout: 60_000 }).toBe(0);

  expect(corrections).toHaveLength(1);
  expect(corrections[0].ticks).toBeGreaterThan(100);
  expect(corrections[0].metres).toBeGreaterThan(0.3);
  const [truth] = [...server.games].map(stateOf);
  expect(guess).not.toEqual(truth);
  expect(stateOf(client)).toEqual(truth);
});

test('the server drops a client that sends anything but an input', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  for (const [length, code] of [
    [2, 1008],
    [4, 1009],
  ]) {
    const socket = new WebSocket(server.url);
    await once(socket, 'open');
    socket.send(new Uint8Array(length));
    expect((await once(socket, 'close'))[0]).toBe(code);
  }
});

test('`npm run prediction` plays in real time, and ends', () => {
  const output = execSync('npm run prediction', { encoding: 'utf8', timeout: 100_000 });
  expect(output.match(/Corrected by .* replaying [1-9]\d* ticks/g)).toHaveLength(1);
  expect(output).toMatch(/All \d+ bytes are equal/);
});
