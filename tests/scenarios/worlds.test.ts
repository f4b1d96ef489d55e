import { addEntity, createWorld } from 'bitecs';
import { expect, test } from 'vitest';
import {
  addSolid,
  box,
  characterSystems,
  createLevel,
  heightfield,
  merge,
  saveCharacters,
  spawnCrowd,
  stairs,
  stepCharacters,
  trySetHeight,
  wander,
  withCharacters,
} from '../../src/index.js';

const CRATE = createLevel(box({ width: 1, height: 1, depth: 1 }));

/** A world with some of everything, which calls `interrupt` wherever a game's own code can run. */
function play(interrupt) {
  const ground = heightfield({ width: 16, depth: 16, columns: 8, rows: 8 });
  const level = createLevel(
    merge([
      ground,
      stairs({ x: -4, width: 2, height: 1, depth: 2, steps: 6 }),
      box({ x: 4, y: 1.4, width: 5, height: 0.2, depth: 5 }),
    ]),
  );
  const world = withCharacters(createWorld(), { level, capacity: 64, onInvalid: interrupt });
  const { Position, Velocity } = world.characters;
  const deck = addSolid(world, addEntity(world), { shape: createLevel(ground), y: 0.1, z: 12 });
  const crate = addSolid(world, addEntity(world), { shape: CRATE, x: 20 });
  const where = () => interrupt() ?? true;
  const crowd = spawnCrowd(world, { count: 40, height: [1, 1.8], where });
  for (const eid of crowd) wander(world, eid);

  for (let tick = 0; tick < 200; tick++) {
    Position.z[deck] -= 0.02;
    Position.y[crate] = tick % 2 ? Number.NaN : 0;
    interrupt();
    trySetHeight(world, crowd[tick % 40], tick % 3 === 0 ? 1.8 : 0.6);
    for (const system of characterSystems) {
      interrupt();
      if (system === characterSystems[tick % 20]) Velocity.y[crowd[tick % 7]] = Number.NaN;
      system(world);
    }
  }
  return saveCharacters(world);
}

test('a world gives the same bits when another is stepped between its systems and inside its callbacks', () => {
  const level = createLevel(box({ y: 2, width: 6, height: 1, depth: 6 }));
  const other = withCharacters(createWorld(), { level, capacity: 64 });
  spawnCrowd(other, { count: 10 });
  addSolid(other, addEntity(other), { shape: CRATE, x: 20 });
  const stepOther = () => void stepCharacters(other);
  expect(play(stepOther)).toEqual(play(() => {}));
});
