import { addEntity, createWorld, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { explainCharacter } from '../../src/debug/verdict.js';
import { createWatch, selectNextStuck, updateWatch } from '../../src/debug/watch.js';
import {
  addCharacter,
  addMotor,
  addSolid,
  box,
  createLevel,
  merge,
  ramp,
  saveCharacters,
  stepCharacters,
  teleport,
  withCharacters,
} from '../../src/index.js';

/** A floor with scenery on it, and a walker at the origin who heads for +Z. */
function createWalk(scenery = [], { hasMotor = true } = {}) {
  const level = createLevel(merge([box({ y: -1, width: 60, height: 1, depth: 60 }), ...scenery]));
  const world = withCharacters(createWorld(), { level, capacity: 64 });
  const add = (x, z, options) => addCharacter(world, addEntity(world), { x, y: 0, z, ...options });
  const eid = add(0, 0);
  if (hasMotor) world.characters.Motor.moveZ[addMotor(world, eid)] = 1;
  let ticks = 0;
  const watch = createWatch(world, { clock: () => ticks / 60 });
  function run(count) {
    for (const end = ticks + count; ticks < end; ) {
      if (!hasMotor) world.characters.Velocity.z[eid] = 4;
      stepCharacters(world);
      ticks++;
      updateWatch(watch);
    }
  }
  return { world, eid, watch, add, run };
}

const block = (height, y = 0) => box({ y, z: 3, width: 6, height, depth: 2 });
const slope = (degrees) => ramp({ z: 3, width: 6, depth: 2, height: 2 * Math.tan((degrees * Math.PI) / 180) });

describe.each([true, false])('the verdict, with a motor: %s', (hasMotor) => {
  test.each([
    [block(0.41), 'step 0.41 m is higher than stepHeight 0.35 m'],
    [block(0.353), 'step 0.353 m is higher than stepHeight 0.350 m'],
    [slope(57), 'slope 57° is steeper than 50°'],
    [slope(50.3), 'slope 50.3° is steeper than 50.0°'],
    [block(1, 1.6), 'no headroom: it is 1.80 m tall, and meets something at 1.60 m'],
    [block(3), 'blocked by a wall'],
  ])('names obstacle %#', (obstacle, text) => {
    const { world, eid, watch, run } = createWalk([obstacle], { hasMotor });
    run(120);
    expect(explainCharacter(world, eid)).toEqual({ kind: 'stuck', text });
    expect(watch.stuckCount).toBe(1);
  });

  test('names the character in the way', () => {
    const { world, eid, add, run } = createWalk([], { hasMotor });
    const other = add(0, 2, { mode: 'scripted' });
    run(40);
    expect(explainCharacter(world, eid)).toEqual({ kind: 'stuck', text: `blocked by entity ${other}` });
    expect(explainCharacter(world, other).text).toBe('scripted: only the game moves it');
  });

  test('finds no fault with a step that can be taken', () => {
    const { world, eid, watch, run } = createWalk([block(0.35)], { hasMotor });
    run(50);
    expect(explainCharacter(world, eid)).toEqual({ kind: 'free', text: 'walking freely' });
    expect(watch.stuckFor[eid]).toBe(0);
  });
});

test('sliding along a solid is a hindrance, and names the solid', () => {
  const { world, eid, run } = createWalk();
  const shape = createLevel(box({ width: 30, height: 3, depth: 0.2 }));
  const solid = addSolid(world, addEntity(world), { shape, z: 2, yaw: 0.9 });
  run(60);
  expect(explainCharacter(world, eid)).toEqual({ kind: 'hindered', text: `blocked by a wall (solid ${solid})` });
});

describe('a watch', () => {
  test('counts time stuck by the given clock, and forgets it once the character is free', () => {
    const { world, eid, watch, run } = createWalk([block(3)]);
    run(60);
    const before = watch.stuckFor[eid];
    updateWatch(watch);
    expect(watch.stuckFor[eid]).toBe(before);
    run(60);
    expect(watch.stuckFor[eid] - before).toBeCloseTo(1, 3);
    world.characters.Motor.moveZ[eid] = -1;
    run(5);
    expect(watch.stuckFor[eid]).toBe(0);
  });

  test('goes round the stuck characters, and only them', () => {
    const { world, eid, watch, add, run } = createWalk([block(3)]);
    expect(selectNextStuck(watch)).toBe(0);
    const [, second] = [add(10, 0), add(2, 0)].map((walker) => {
      world.characters.Motor.moveZ[addMotor(world, walker)] = 1;
      return walker;
    });
    run(120);
    expect([selectNextStuck(watch), selectNextStuck(watch), watch.selected]).toEqual([second, eid, eid]);
  });

  test('breaks the trail at a teleport, and lets go of a removed character', () => {
    const { world, eid, watch, run } = createWalk();
    run(60);
    expect(watch.trail.length).toBeGreaterThan(10);
    expect(watch.heading).toBeCloseTo(Math.PI / 2);
    teleport(world, eid, 20, 0, 0);
    run(1);
    expect(watch.trail).toHaveLength(1);
    removeEntity(world, eid);
    run(1);
    expect(watch).toMatchObject({ selected: 0, trail: [] });
  });

  test('leaves the world as it was', () => {
    const { world, eid, watch, run } = createWalk([block(3)]);
    run(60);
    const before = saveCharacters(world);
    updateWatch(watch);
    selectNextStuck(watch);
    explainCharacter(world, eid);
    expect(saveCharacters(world)).toEqual(before);
  });

  test('refuses settings that make no sense', () => {
    const { world } = createWalk();
    expect(() => createWatch(createWorld())).toThrow('createWatch: world must be the result of withCharacters');
    expect(() => createWatch(world, { selected: 9 })).toThrow('createWatch: selected must be a character, or 0, got 9');
    expect(() => createWatch(world, { colourBy: 'team' })).toThrow('one of ground, speed, stuck, got "team"');
    expect(() => explainCharacter(world, 9)).toThrow('explainCharacter: eid must be a character, got 9');
  });
});
