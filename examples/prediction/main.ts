// Plays three seconds between a server and a client: over a tripwire, up some stairs, and a jump.
import { setTimeout as sleep } from 'node:timers/promises';
import { saveCharacters } from 'surefoot';
import { connect } from './client.js';
import { TICK_MS } from './game.js';
import { startServer } from './server.js';

const server = await startServer();
const client = await connect(server.url, {
  latency: 75,
  onCorrection: (ticks, metres) => console.log(`Corrected by ${metres.toFixed(2)} m, replaying ${ticks} ticks.`),
});

for (let tick = 0; tick < 180; tick++) {
  client.predict(Int8Array.of(0, 127, Number(tick === 160)));
  await sleep(TICK_MS);
}
while (client.unconfirmed.length > 0) await sleep(TICK_MS);

const [ours, theirs] = [client, ...server.games].map(({ world, player }, side) => {
  const { x, y, z } = world.characters.Position;
  console.log(`${side ? 'Server' : 'Client'}: ${x[player]}, ${y[player]}, ${z[player]}`);
  return saveCharacters(world, { only: [player] });
});
console.log(Buffer.compare(ours, theirs) === 0 ? `All ${ours.length} bytes are equal.` : 'The states differ.');

client.close();
server.close();
