// The client moves at once, without waiting for the server, and corrects itself when the server disagrees.
import { once } from 'node:events';
import { restoreCharacters } from 'surefoot';
import { WebSocket } from 'ws';
import { createGame, type Input } from './game.js';

export interface ClientOptions {
  /** Milliseconds added to each message, each way. */
  latency: number;
  /** Told how many ticks were replayed, and by how many metres that moved the player. */
  onCorrection: (ticks: number, metres: number) => void;
}

export async function connect(url: string, { latency, onCorrection }: ClientOptions) {
  const { world, player, play } = createGame();
  const { Position } = world.characters;
  const locate = () => [Position.x[player], Position.y[player], Position.z[player]];
  /** The inputs that the server has yet to answer, oldest first, each with the state it should lead to. */
  const unconfirmed: { input: Input; predicted: Uint8Array }[] = [];

  function predict(input: Input): void {
    unconfirmed.push({ input, predicted: play(input) });
    setTimeout(() => socket.send(input), latency);
  }

  function reconcile(state: Buffer): void {
    const oldest = unconfirmed.shift();
    // Equal state and input give equal bits, so the comparison needs no tolerance.
    if (oldest && state.equals(oldest.predicted)) return;
    const before = locate();
    restoreCharacters(world, state);
    for (const tick of unconfirmed) tick.predicted = play(tick.input);
    onCorrection(unconfirmed.length, Math.hypot(...locate().map((value, axis) => value - before[axis])));
  }

  const socket = new WebSocket(url);
  socket.on('message', (state: Buffer) => setTimeout(reconcile, latency, state));
  await once(socket, 'open');
  return { world, player, unconfirmed, predict, close: () => socket.close() };
}
