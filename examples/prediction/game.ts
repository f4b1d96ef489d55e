// What the server and the client share: the same level, the same entity ids and the same rules.
import { addEntity, createWorld } from 'bitecs';
import {
  addCharacter,
  addMotor,
  box,
  createLevel,
  heightfield,
  merge,
  saveCharacters,
  stairs,
  stepCharacters,
  withCharacters,
} from 'surefoot';

export const TICK_MS = 1000 / 60;

/** One tick's input, as it is sent: `moveX` and `moveZ` from -127 to 127, then `jump`. Any three bytes are valid. */
export type Input = Int8Array;
export const INPUT_BYTES = 3;

const level = createLevel(
  merge([
    heightfield({ width: 60, depth: 60 }),
    stairs({ z: 7, width: 12, height: 1, depth: 2, steps: 5 }),
    box({ z: 12, width: 12, height: 1, depth: 8 }),
  ]),
);

export function createGame() {
  const world = withCharacters(createWorld(), { level, capacity: 16 });
  const player = addMotor(world, addCharacter(world, addEntity(world), { x: 0, y: 0, z: 0 }));
  const { Motor } = world.characters;
  const only = [player];

  /** Moves the player, and nobody else, by one tick. Returns its whole state. */
  function play([moveX, moveZ, jump]: Input): Uint8Array {
    Motor.moveX[player] = moveX / 127;
    Motor.moveZ[player] = moveZ / 127;
    Motor.jump[player] = Number(jump !== 0);
    stepCharacters(world, undefined, { only });
    return saveCharacters(world, { only });
  }

  return { world, player, play };
}

export type Game = ReturnType<typeof createGame>;
