// A cache may change the cost of a tick, never its result.

import { addEntity, createWorld } from 'bitecs';
import { expect, test } from 'vitest';
import { addCharacter, createLevel, heightfield, stepCharacters, withCharacters } from '../../src/index.js';
import { LARGE_CROWD } from '../../systems/body/readAhead.js';
import { piecesOf } from '../../systems/state/pieces.js';
import { Vicinity } from '../../systems/vicinity/slots.js';
import { replay } from '../support/replay.js';
import { SEEDS } from './cells.js';

/** A cache with no slots answers nothing, so every query starts at the root, and none is recalled. */
function switchCachesOff({ characters: { internal } }) {
  internal.vicinity = new Vicinity(0);
  piecesOf(internal).isTreeStale = true;
  internal.known.fill(0);
}

test.each(SEEDS)('the bits are the same with the caches on and off (seed %d)', (seed) => {
  const run = { seed, ticks: 150, solidCount: seed % 2 ? 4 : 0 };
  expect(replay({ ...run, beforeTick: switchCachesOff })).toBe(replay(run));
});

test('reading ahead changes no bit, even once the floors that it read have gone with their level', () => {
  const count = LARGE_CROWD + 1;
  const hills = createLevel(heightfield({ width: 200, depth: 200, columns: 50, rows: 50, heightAt: (x) => x / 100 }));
  const [atOnce, inHalves] = [1, 2].map((parts) => {
    const world = withCharacters(createWorld(), { level: hills, capacity: count + 1 });
    const { Position, Velocity } = world.characters;
    const ids = Array.from({ length: count }, (_, index) => {
      const x = (index % 90) * 2 - 90;
      return addCharacter(world, addEntity(world), { x, y: x / 100, z: Math.floor(index / 90) * 2 - 90 });
    });
    for (const level of [hills, hills, createLevel({ positions: [] })]) {
      world.characters.level = level;
      Velocity.x.fill(3);
      for (let part = 0; part < parts; part++) {
        stepCharacters(world, 0.1, { only: ids.filter((eid) => eid % parts === part) });
      }
    }
    expect(Position.x[count]).toBeCloseTo(((count - 1) % 90) * 2 - 90 + 0.9);
    return { ...Position };
  });
  expect(atOnce).toEqual(inHalves);
});
