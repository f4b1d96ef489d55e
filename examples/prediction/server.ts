// The server has the last word. It takes nothing from a client but input.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { addImpulse } from 'surefoot';
import { type WebSocket, WebSocketServer } from 'ws';
import { createGame, type Game, INPUT_BYTES, type Input, TICK_MS } from './game.js';

/** A client that fell behind may catch up at this many inputs a tick. */
const MOST_PER_TICK = 2;
/** Ten seconds of input. */
const MOST_WAITING = 600;
/** Metres. The client knows nothing of this tripwire and its blast, so it is bound to predict wrongly. */
const TRIPWIRE_Z = 3;

/** Listens on a free port of this machine. Each client gets a game of its own. */
export async function startServer() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0, maxPayload: INPUT_BYTES });
  const games = new Set<Game>();
  server.on('connection', (socket) => {
    const game = createGame();
    games.add(game);
    socket.on('close', () => games.delete(game));
    host(game, socket);
  });
  await once(server, 'listening');
  return { url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`, games, close: () => server.close() };
}

function host({ world, player, play }: Game, socket: WebSocket): void {
  const { Position } = world.characters;
  let isArmed = true;
  const waiting: Input[] = [];

  const timer = setInterval(() => {
    for (const input of waiting.splice(0, MOST_PER_TICK)) {
      if (isArmed && Position.z[player] > TRIPWIRE_Z) {
        addImpulse(world, player, 3, 4, 0);
        isArmed = false;
      }
      // A WebSocket keeps order, so the nth state answers the nth input.
      socket.send(play(input));
    }
  }, TICK_MS);

  socket.on('message', (bytes: Buffer) => {
    if (bytes.length !== INPUT_BYTES) socket.close(1008, `An input is ${INPUT_BYTES} bytes`);
    else if (waiting.length === MOST_WAITING) socket.close(1008, 'Too many inputs');
    else waiting.push(new Int8Array(bytes));
  });
  socket.on('error', () => socket.terminate());
  socket.on('close', () => clearInterval(timer));
}
