// A cache may change the cost of a tick, never its result.

import { addEntity, createWorld } from 'bitecs';
import { expect, test } from 'vitest';
import {
  addCharacter,
  addSolid,
  box,
  createLevel,
  heightfield,
  merge,
  stepCharacters,
  teleport,
  withCharacters,
} from '../../src/index.js';
import { LARGE_CROWD } from '../../systems/body/readAhead.js';
import { piecesOf } from '../../systems/state/pieces.js';
import { Vicinity } from '../../systems/vicinity/slots.js';
import { replay } from '../support/replay.js';
import { combinations, createFloat32Vectors } from '../support/stage.js';
import { createDice, SEEDS } from './cells.js';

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

const pillar = (place) => box({ y: -1, width: 2, depth: 1, height: 3, ...place });
const scatterPillars = (dice, length) =>
  Array.from({ length }, () => pillar({ x: dice.between(-9, 9), z: dice.between(-9, 9), yaw: dice.between(0, 7) }));

/** Adds two large fixed solids whose boxes hold the whole park. Later one is turned, within the same box. */
function withFixedSolids(seed, meddle) {
  const dice = createDice(seed);
  const drawBlock = () => pillar({ x: dice.between(-12, 12), z: dice.between(-12, 12) });
  const corners = [-1, 1].map((side) => pillar({ x: 13 * side, z: 13 * side }));
  const drawShape = () => createLevel(merge([...corners, ...Array.from({ length: 12 }, drawBlock)]));
  let [tick, solids] = [0, []];
  return (world) => {
    if (tick === 0) solids = [0.7, 0].map((yaw) => addSolid(world, addEntity(world), { shape: drawShape(), yaw }));
    if (++tick % 40 === 0) {
      world.characters.Solid.yaw[solids[1]] += Math.PI;
      teleport(world, solids[1], 0, 0, 0);
    }
    meddle?.(world);
  };
}

/** Adds a deck to rest on. In turns it sinks a little, is masked out for a tick, and is turned by a teleport. */
function withDeck(_seed, meddle) {
  let [tick, deck] = [0, 0];
  return (world) => {
    const { Position, Solid, Motor } = world.characters;
    const shape = () =>
      createLevel(heightfield({ width: 29, depth: 20, columns: 8, rows: 8, heightAt: (x) => x / 50 }));
    if (++tick === 1) deck = addSolid(world, addEntity(world), { shape: shape(), y: 2.5 });
    if (tick % 10 === 0) for (const input of [Motor.moveX, Motor.moveZ]) input.fill(0);
    if (tick === 70) Position.y[deck] -= 0.05;
    if (tick === 135) {
      Solid.yaw[deck] = Math.PI;
      teleport(world, deck, 0, 2.5, 0);
    }
    Solid.mask[deck] = tick === 100 ? 0 : 1;
    meddle?.(world);
  };
}

test.each(combinations({ seed: SEEDS.slice(9), scene: [withFixedSolids, withDeck] }))(
  'the bits are the same $scene.name (seed $seed)',
  ({ seed, scene }) => {
    const [off, on] = [switchCachesOff, undefined].map((meddle) =>
      replay({ seed, ticks: 150, solidCount: 0, beforeTick: scene(seed, meddle) }),
    );
    expect(on).toBe(off);
  },
);

test.each(SEEDS.slice(9))('a level gives the same walks as a solid as it does as the base (seed %d)', (seed) => {
  const [asBase, asSolid] = [false, true].map((isSolid) => {
    const dice = createDice(seed);
    const hall = box({ width: 20, depth: 20, height: 5 });
    const shape = createLevel(merge([hall, ...scatterPillars(dice, 30)]));
    const world = withCharacters(createWorld(), { level: isSolid ? undefined : shape, capacity: 64 });
    const ids = Array.from({ length: 40 }, (_, k) =>
      addCharacter(world, addEntity(world), { x: k / 3 - 7, y: 2.5, z: k % 3 }),
    );
    if (isSolid) addSolid(world, addEntity(world), { shape });
    const { Position, Velocity } = world.characters;
    const wishes = ids.map(() => [dice.between(-4, 4), dice.between(-4, 4)]);
    for (let tick = 0; tick < 240; tick++) {
      for (const [k, eid] of ids.entries()) [Velocity.x[eid], Velocity.z[eid]] = wishes[k];
      stepCharacters(world);
    }
    return ids.map((eid) => [Position.x[eid], Position.y[eid], Position.z[eid]]);
  });
  expect(asSolid).toEqual(asBase);
});

test.each(combinations({ seed: SEEDS.slice(9), metres: [100, 3000, 30_000] }))(
  'the bits are the same with a Float32 Position, $metres m from the origin (seed $seed)',
  ({ seed, metres }) => {
    const [off, on] = [switchCachesOff, undefined].map((meddle) => {
      const dice = createDice(seed);
      const hills = heightfield({ width: 22, depth: 22, columns: 9, rows: 9, heightAt: () => dice.between(0, 0.6) });
      const parts = [box({ y: -1, width: 20, depth: 20, height: 7 }), hills, ...scatterPillars(dice, 15)];
      const level = createLevel(merge(parts, { x: metres, y: metres / 10, z: -metres, yaw: 0.4 }));
      const Position = createFloat32Vectors(64);
      const world = withCharacters(createWorld(), { level, Position, capacity: 64 });
      const { Velocity, Status } = world.characters;
      const walkers = Array.from({ length: 40 }, (_, k) => {
        const place = { x: metres + k / 3 - 7, y: metres / 10 + 2.5, z: (k % 3) - metres };
        const speed = k % 4 === 0 ? 0 : 4;
        const wish = [dice.between(-speed, speed), dice.between(-speed, speed)];
        return { eid: addCharacter(world, addEntity(world), place), wish };
      });
      for (let tick = 0; tick < 300; tick++) {
        for (const { eid, wish } of walkers) [Velocity.x[eid], Velocity.z[eid]] = wish;
        meddle?.(world);
        stepCharacters(world);
      }
      return [Position, Status];
    });
    expect(on).toEqual(off);
  },
);

test.each([20, 150, 3000])('the bits are the same on %d long boards that cross, and overflow a cache', (count) => {
  const [off, on] = [switchCachesOff, undefined].map((meddle) => {
    const dice = createDice(count);
    const drawBoard = () =>
      box({ x: dice.between(-3, 3), width: 30, depth: 0.4, height: dice.between(0.01, 0.3), yaw: dice.between(0, 7) });
    const level = createLevel(
      merge([box({ y: -1, width: 40, depth: 40, height: 1 }), ...Array.from({ length: count }, drawBoard)]),
    );
    const world = withCharacters(createWorld(), { level, capacity: 16 });
    const { Position, Velocity } = world.characters;
    for (let k = 0; k < 6; k++) addCharacter(world, addEntity(world), { x: k - 3, y: 0.3, z: -2 });
    for (let tick = 0; tick < 60; tick++) {
      Velocity.z.fill(4);
      meddle?.(world);
      stepCharacters(world);
    }
    expect(Position.z[1]).toBeCloseTo(2);
    return Position;
  });
  expect(on).toEqual(off);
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
