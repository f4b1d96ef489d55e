import { readFileSync } from 'node:fs';
import { addEntity, hasComponent, observe, onAdd, removeComponent, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../levels/random.js';
import {
  addMotor,
  addSolid,
  addTrigger,
  chase,
  createCastHit,
  Goal,
  GroundState,
  isInTrigger,
  raycast,
  remainingPath,
  restoreCharacters,
  saveCharacters,
  stepCharacters,
  stop,
  teleport,
} from '../../src/index.js';
import { createFlatWorld, createYard, deck, play, readEvents, readState, spawn } from './yard.js';

const vectors = (create) => ({ x: create(), y: create(), z: create() });
const STORES = {
  'our own Position': () => ({}),
  'a Float32 Position': () => ({ Position: vectors(() => new Float32Array(128)) }),
  'plain arrays': () => ({ Position: vectors(() => []), Velocity: vectors(() => []) }),
};

/** Swaps a piece of the table of contents for one of the same length. */
const rename = (bytes, from, to) => Buffer.from(Buffer.from(bytes).toString('latin1').replace(from, to), 'latin1');

describe.each(Object.keys(STORES))('with %s', (store) => {
  test.each([1, 2, 3, 4])('a replay gives equal bits after any other run, and in a fresh world (seed %i)', (seed) => {
    const yard = createYard(STORES[store]());
    play(yard, 37 * seed, seed);
    const [saved, state] = [saveCharacters(yard.world), readState(yard.world)];
    const expected = play(yard, 100, seed + 10);
    expect(expected.join()).toMatch(/enter.*exit/);
    stop(yard.world, yard.walkers[0]);
    play(yard, 50, seed + 20);
    for (const place of [yard, createYard(STORES[store]())]) {
      restoreCharacters(place.world, saved);
      expect(readState(place.world)).toEqual(state);
      expect(Buffer.from(saveCharacters(place.world)).equals(saved)).toBe(true);
      expect(play(place, 100, seed + 10)).toEqual(expected);
    }
  });
});

test('saving and restoring at every tick changes nothing', () => {
  const yard = createYard();
  const shown = play(yard, 300, 5, () => restoreCharacters(yard.world, saveCharacters(yard.world)));
  expect(shown).toEqual(play(createYard(), 300, 5));
});

test('long runs of ids and scattered ones both come back', () => {
  const world = createFlatWorld();
  for (let index = 0; index < 300; index++) {
    const eid = spawn(world, { x: index, y: index % 7 });
    if (index % 3 === 0) addMotor(world, eid, { speed: index });
    if (index > 200) addEntity(world);
  }
  const [saved, state] = [saveCharacters(world), readState(world)];
  stepCharacters(world, 0.5);
  world.characters.Motor.speed.fill(0);
  restoreCharacters(world, saved.buffer);
  expect(readState(world)).toEqual(state);
});

test('components come and go as they were saved, and observers see their values', () => {
  const world = createFlatWorld();
  const { Motor } = world.characters;
  const [driven, bare] = [addMotor(world, spawn(world), { speed: 7 }), spawn(world, { x: 2 })];
  const saved = saveCharacters(world);
  Motor.speed[driven] = 1;
  removeComponent(world, driven, Motor);
  chase(world, bare, driven);
  const seen = [];
  observe(world, onAdd(Motor), (eid) => seen.push([eid, Motor.speed[eid]]));
  restoreCharacters(world, saved);
  expect(seen).toEqual([[driven, 7]]);
  expect([hasComponent(world, bare, Motor), hasComponent(world, bare, world.characters.Steering)]).toEqual([
    false,
    false,
  ]);
});

test('`only` restores those named, and nobody else', () => {
  const world = createFlatWorld();
  const [player, other] = [spawn(world), spawn(world, { x: 1 })];
  const zone = addTrigger(world, addEntity(world), { radius: 3 });
  stepCharacters(world);
  const saved = saveCharacters(world, { only: [player, player] });
  for (const eid of [player, other]) teleport(world, eid, 10 * eid, 0, 0);
  stepCharacters(world);
  restoreCharacters(world, saved);
  expect([player, other].map((eid) => world.characters.Position.x[eid])).toEqual([0, 10 * other]);
  expect([player, other].map((eid) => isInTrigger(world, eid, zone))).toEqual([true, false]);
  expect(() => saveCharacters(world, { only: [99] })).toThrow(
    'only[0] must be a character, a solid or a trigger, got 99',
  );
});

test('a newcomer is left alone, and a query sees where the others went back to', () => {
  const world = createFlatWorld();
  const [first, lift] = [spawn(world), addSolid(world, addEntity(world), { shape: deck, x: 5 })];
  const saved = saveCharacters(world);
  const newcomer = spawn(world, { x: 9 });
  teleport(world, first, 50, 0, 0);
  teleport(world, lift, 70, 0, 0);
  const hit = createCastHit();
  const under = (x) =>
    raycast(world, { origin: { x, y: 9, z: 0 }, direction: { x: 0, y: -1, z: 0 } }, hit) && hit.entity;
  expect([0, 5, 9, 50, 70].map(under)).toEqual([0, 0, newcomer, first, lift]);
  restoreCharacters(world, saved);
  expect([0, 5, 9, 50, 70].map(under)).toEqual([first, lift, newcomer, 0, 0]);
});

test('a removed entity is refused, or skipped with every reference to it', () => {
  const world = createFlatWorld();
  const { Ground, Steering, Position } = world.characters;
  const lift = addTrigger(world, addSolid(world, addEntity(world), { shape: deck }), { radius: 2 });
  const [prey, rider] = [spawn(world, { x: 8 }), spawn(world, { y: 0.25 })];
  chase(world, rider, prey);
  stepCharacters(world);
  expect(Ground.entity[rider]).toBe(lift);
  const [saved, x] = [saveCharacters(world), Position.x[rider]];
  removeEntity(world, prey);
  removeEntity(world, lift);
  expect(spawn(world, { x: 30 })).toBe(lift);
  teleport(world, rider, 4, 0, 0);
  expect(() => restoreCharacters(world, saved)).toThrow(`the saved entity ${lift} is no solid now`);
  expect(Position.x[rider]).toBe(4);
  restoreCharacters(world, saved, { skipMissing: true });
  expect([Position.x[rider], Position.x[lift], Ground.entity[rider], Steering.goal[rider]]).toEqual([
    x,
    30,
    0,
    Goal.None,
  ]);
  stepCharacters(world);
  expect(readEvents(world)).toEqual([[rider, lift, 'exit']]);
});

test('any number of triggers round a character are kept, and so is an exit that is still due', () => {
  const world = createFlatWorld();
  const eid = spawn(world);
  const zones = Array.from({ length: 500 }, () => addTrigger(world, addEntity(world), { radius: 1 }));
  stepCharacters(world);
  removeEntity(world, zones[7]);
  const saved = saveCharacters(world);
  teleport(world, eid, 9, 0, 0);
  stepCharacters(world);
  restoreCharacters(world, saved);
  expect(zones.filter((zone) => isInTrigger(world, eid, zone))).toHaveLength(499);
  stepCharacters(world);
  expect(readEvents(world)).toEqual([[eid, zones[7], 'exit']]);
});

describe('bad bytes', () => {
  const source = createYard();
  play(source, 20, 1);
  const saved = saveCharacters(source.world);

  test.each([
    ['nothing', undefined, 'saved must be a Uint8Array or an ArrayBuffer, got undefined'],
    ['no bytes', new Uint8Array(0), 'truncated'],
    ['all but the last byte', saved.subarray(0, -1), `truncated: ${saved.length} were saved`],
    ['a byte too many', Buffer.concat([saved, Buffer.of(0)]), 'too long'],
    ['foreign bytes', Buffer.from('glTF and then a good deal more'), 'did not come from saveCharacters'],
    ['a later version', saved.with(4, 2), 'version 2'],
    ['broken contents', saved.with(16, 0), 'table of contents'],
    [
      'an unknown field',
      rename(saved, 'maxSlope', 'maxSlide'),
      'Collider.maxSlide as f64, but this release has no such',
    ],
    ['another precision', saveCharacters(createYard(STORES['a Float32 Position']()).world), 'Position.x as f32'],
  ])('%s: refused with the cause, and nothing changes', (_, bytes, cause) => {
    const { world } = createYard();
    const state = readState(world);
    expect(() => restoreCharacters(world, bytes)).toThrow(cause);
    expect(readState(world)).toEqual(state);
  });

  test('a world that is too small is named', () => {
    const world = createFlatWorld({ capacity: 2 });
    addSolid(world, addEntity(world), { shape: deck });
    expect(() => restoreCharacters(world, saved)).toThrow('entity 2 is beyond the capacity of 2');
  });

  test('a damaged byte is refused cleanly or not noticed, and never half applied', () => {
    const random = createRandom(1);
    const { world } = createYard();
    const clean = saveCharacters(world);
    let refusals = 0;
    for (let round = 0; round < 400; round++) {
      restoreCharacters(world, clean);
      try {
        restoreCharacters(world, saved.with(Math.floor(random() * 2500), Math.floor(random() * 256)));
      } catch (error) {
        refusals++;
        expect(error.message).toMatch(/^restoreCharacters: /);
        expect(Buffer.from(saveCharacters(world)).equals(clean)).toBe(true);
      }
    }
    expect(refusals).toBeGreaterThan(100);
  });

  test('bytes at an odd offset, as a socket gives them, are fine', () => {
    const { world } = createYard();
    restoreCharacters(world, Buffer.concat([Buffer.of(1, 2, 3), saved]).subarray(3));
    expect(readState(world)).toEqual(readState(source.world));
  });
});

// The file must stay as it is: it stands for the saves that games have made.
test('bytes of version 1 restore to the values that were saved', () => {
  const world = createFlatWorld({ capacity: 16 });
  const { Position, Velocity, Collider, Ground, Motor, Solid, Steering, Trigger } = world.characters;
  const lift = addSolid(world, addEntity(world), { shape: deck });
  const zone = addTrigger(world, addEntity(world), { radius: 9 });
  const [rider, walker] = [spawn(world), spawn(world)];
  restoreCharacters(world, readFileSync(new URL('../fixtures/saved-v1.bin', import.meta.url)));
  expect([Position.x[lift], Solid.placedYaw[lift], Solid.layer[lift]]).toEqual([4, 0.5, 2]);
  expect([Trigger.width[zone], Trigger.radius[zone], Trigger.yaw[zone], Trigger.mask[zone]]).toEqual([3, 0, 0.25, 5]);
  expect([Position.x[rider], Position.y[rider], Velocity.z[rider]]).toEqual([4, 0.25, -1.5]);
  expect([Ground.state[rider], Ground.entity[rider]]).toEqual([GroundState.Grounded, lift]);
  expect([Collider.radius[rider], Collider.height[rider], Collider.strength[rider]]).toEqual([0.4, 1.5, 3]);
  expect([rider, walker].map((eid) => isInTrigger(world, eid, zone))).toEqual([true, false]);
  expect([rider, walker].map((eid) => hasComponent(world, eid, Motor))).toEqual([false, true]);
  expect([Motor.speed[walker], Steering.goal[walker]]).toEqual([2.5, Goal.Loop]);
  expect(remainingPath(world, walker)).toEqual([
    { x: -9, y: 0, z: 1 },
    { x: -2, y: 0, z: 7 },
  ]);
});
