// One who stands still is skipped by the systems, and must still notice a solid, however it gets there.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { merge } from '../../levels/builder.js';
import {
  addCharacter,
  addSolid,
  characterSystems,
  createLevel,
  Mode,
  platformSystem,
  stepCharacters,
  teleport,
  withCharacters,
} from '../../src/index.js';
import { block, floor } from '../support/shapes.js';

const RADIUS = 0.3;
/** Where a solid's near side waits, and where it goes: too short a way for the broad phase to be built again. */
const WAITING = 0.35;
const ARRIVED = -0.05;

/** A character at rest at the origin, and beside it a solid that has moved before. */
function createScene(height) {
  const world = withCharacters(createWorld(), { level: createLevel(merge([floor()])), capacity: 8 });
  const shape = createLevel(block({ x: [0, 2], y: [0, height], z: [-1, 1] }));
  const solid = addSolid(world, addEntity(world), { shape, x: WAITING + 0.01 });
  const eid = addCharacter(world, addEntity(world), { x: 0, y: 0, z: 0, radius: RADIUS });
  const run = (ticks, options) => {
    for (let tick = 0; tick < ticks; tick++) stepCharacters(world, undefined, options);
  };
  run(2);
  world.characters.Position.x[solid] = WAITING;
  run(10);
  return { ...world.characters, world, solid, eid, run };
}

const ARRIVALS = {
  'by sliding': ({ Position, solid }, x) => {
    Position.x[solid] = x;
  },
  'by a teleport': ({ world, solid }, x) => teleport(world, solid, x, 0, 0),
  'from a deserializer': ({ Position, Solid, solid }, x) => {
    Position.x[solid] = Solid.placedX[solid] = x;
  },
  'without platformSystem': ({ world, Position, solid }, x) => {
    Position.x[solid] = x;
    for (const system of characterSystems) if (system !== platformSystem) system(world);
  },
  'while it was left out': ({ Position, solid, run }, x) => {
    Position.x[solid] = x;
    run(1, { only: [] });
  },
  'while it was disabled': ({ Position, Collider, solid, eid, run }, x) => {
    Position.x[solid] = x;
    Collider.mode[eid] = Mode.Disabled;
    run(1);
    Collider.mode[eid] = Mode.Simulated;
  },
  'while it was masked out': ({ Position, Solid, solid, run }, x) => {
    Position.x[solid] = x;
    Solid.mask[solid] = 0;
    run(5);
    Solid.mask[solid] = 1;
  },
};

describe.each(Object.entries(ARRIVALS))('a solid that comes %s', (_, arrive) => {
  test('into the body pushes it out', () => {
    const scene = createScene(3);
    arrive(scene, 0.2);
    scene.run(1);
    expect(scene.Position.x[scene.eid]).toBeCloseTo(0.2 - RADIUS, 2);
  });

  test('into the legs is stepped onto', () => {
    const scene = createScene(0.2);
    arrive(scene, ARRIVED);
    scene.run(1);
    expect(scene.Position.y[scene.eid]).toBeCloseTo(0.2, 6);
    expect(scene.Ground.entity[scene.eid]).toBe(scene.solid);
  });
});

test.each(
  Object.entries({
    'is masked out': ({ Solid, solid }) => {
      Solid.mask[solid] = 0;
    },
    'is removed': ({ world, solid }) => removeEntity(world, solid),
  }),
)('one at rest on a solid that %s drops to the floor', (_, vanish) => {
  const scene = createScene(1);
  teleport(scene.world, scene.eid, 1, 1, 0);
  scene.run(10);
  expect(scene.Ground.entity[scene.eid]).toBe(scene.solid);
  vanish(scene);
  scene.run(40);
  expect(scene.Position.y[scene.eid]).toBeCloseTo(0, 6);
});
