import { addEntity, getAllEntities, hasComponent } from 'bitecs';
import { expect, test } from 'vitest';
import { merge } from '../../levels/builder.js';
import { createBuilding } from '../../levels/samples/index.js';
import { addSolid, createLevel, GroundState, spawnCrowd } from '../../src/index.js';
import { createJudge, deepestOverlap } from '../support/judge.js';
import { block, floor, hillside } from '../support/shapes.js';
import { addWalker, createYard, placeOf, point, run } from './scenes.js';

const square = (reach, rest = {}) => floor({ x: [-reach, reach], z: [-reach, reach], ...rest });
const spawnPlaces = (world, options) => spawnCrowd(world, options).map((eid) => placeOf(world, eid));

function bodyOf(world, eid) {
  const { radius, height, stepHeight } = world.characters.Collider;
  return { ...placeOf(world, eid), radius: radius[eid], height: height[eid], stepHeight: stepHeight[eid] };
}

test('fills every storey with mixed sizes, clear of the level and of those already there', () => {
  const { mesh } = createBuilding();
  const world = createYard([mesh]);
  const first = [addWalker(world, point(0, 15), { radius: 2 }), ...spawnCrowd(world, { count: 500 })];
  const second = spawnCrowd(world, { count: 700, radius: [0.2, 0.45], height: [1.2, 2.4], motor: { speed: [1, 2] } });
  const bodies = [...first, ...second].map((eid) => bodyOf(world, eid));
  const judge = createJudge(mesh);
  expect(deepestOverlap(bodies)).toBeLessThanOrEqual(0);
  expect(Math.max(...bodies.map((body) => judge.depth(body, {})))).toBeLessThanOrEqual(0);
  for (let storey = 0; storey <= 4; storey++)
    expect(bodies.filter(({ y }) => Math.abs(y - 0.15 - 3.24 * storey) < 0.01).length).toBeGreaterThan(100);

  const { Ground, Motor, Collider } = world.characters;
  for (const [values, least, most] of [
    [Motor.speed, 1, 2],
    [Collider.radius, 0.2, 0.45],
  ]) {
    expect(Math.min(...second.map((eid) => values[eid]))).toBeCloseTo(least, 1);
    expect(Math.max(...second.map((eid) => values[eid]))).toBeCloseTo(most, 1);
  }
  run(world, 0.2);
  expect(second.filter((eid) => Ground.state[eid] !== GroundState.Grounded)).toEqual([]);
  const drift = [...first, ...second].map((eid, index) => Math.abs(placeOf(world, eid).y - bodies[index].y));
  expect(Math.max(...drift)).toBeLessThan(1e-6);
});

test('depends on the seed alone', () => {
  const [a, b, c] = [1, 1, 2].map((seed) => spawnPlaces(createYard(), { count: 20, seed }));
  expect(a).toEqual(b);
  expect(a).not.toEqual(c);
});

test.each([
  ['inside a block', block({ x: [0, 10], y: [0, 4], z: [-10, 10] }), ({ x, y }) => x > 0 && y < 1],
  [
    'inside blocks that touch and overlap',
    merge(
      [
        [0, 4],
        [4, 8],
        [6, 10],
      ].map((x) => block({ x, y: [-1, 4], z: [-10, 10] })),
    ),
    ({ x, y }) => x > 0 && y < 1,
  ],
  ['under a low roof', floor({ x: [0, 10], y: 1.7 }), ({ x, y }) => x > 0 && y < 1],
  ['under a rug', floor({ x: [0, 10], y: 0.1 }), ({ x, y }) => x > 0 && y < 0.1],
  ['on a thin wall', block({ x: [0, 0.3], y: [0, 2] }), ({ y }) => y > 0],
  ['on a steep face', hillside(0, 55), ({ y }) => y > 0],
])('puts nobody %s', (_, scenery, isWrong) => {
  expect(spawnPlaces(createYard([square(10), scenery]), { count: 200 }).filter(isWrong)).toEqual([]);
});

test('keeps to bounds, however small beside the floor, and to surfaces and the last word', () => {
  const world = createYard([square(5000), square(5000, { y: 3, surface: 2 })]);
  const bounds = { min: point(10, 20, 0), max: point(16, 26, 3) };
  const places = spawnPlaces(world, { count: 20, bounds, surfaces: [2], where: ({ x }) => x < 14 });
  expect(places.filter(({ x, y, z }) => x >= 10 && x < 14 && y === 3 && z >= 20 && z <= 26)).toHaveLength(20);
});

test('stands on solids, and clear of them', () => {
  const world = createYard([]);
  const deck = merge([floor({ x: [0, 20], z: [0, 4] }), block({ x: [0, 10], y: [0, 1], z: [0, 4] })]);
  addSolid(world, addEntity(world), { shape: createLevel(deck), x: 100, y: 5, yaw: Math.PI / 2 });
  const places = spawnPlaces(world, { count: 40 });
  expect(places.filter(({ x, y, z }) => x > 100 && x < 104 && z < 0 && y === (z > -10 ? 6 : 5))).toHaveLength(40);
});

test('spawns none if they do not fit, and says how many would', () => {
  const world = createYard([square(3)]);
  let most = 0;
  try {
    spawnCrowd(world, { count: 1e9 });
  } catch ({ message }) {
    most = Number(/count must be at most (\d+), as many as fit on the free ground, got 1000000000/.exec(message)[1]);
  }
  expect(most).toBeGreaterThan(50);
  expect(getAllEntities(world)).toEqual([]);
  expect(() => spawnCrowd(world, { count: most + 1 })).toThrow(`at most ${most},`);
  expect(spawnCrowd(world, { count: most })).toHaveLength(most);
});

test('spawns none past the capacity', () => {
  const world = createYard(undefined, { capacity: 50 });
  addEntity(world);
  expect(() => spawnCrowd(world, { count: 49 })).toThrow('at most 48, as many as fit in the capacity of 50, got 49');
  const crowd = spawnCrowd(world, { count: 48, motor: false });
  expect(Math.max(...crowd)).toBe(49);
  expect(hasComponent(world, crowd[0], world.characters.Motor)).toBe(false);
});

test.each([
  [{ count: 1.5 }, 'count must be a whole number'],
  [{ radius: [0.5, 0.2] }, 'radius must be a number or [least, most], got "0.5,0.2"'],
  [{ radius: [0.2, 2], height: 1.8 }, 'height must be a finite number, at least twice the radius'],
  [{ motor: { speed: -1 } }, 'motor: speed must be'],
  [{ bounds: { minX: 0 } }, 'bounds must be { min'],
  [{ bounds: { min: [0, 0, 0] } }, 'bounds must be { min'],
  [
    { bounds: { min: { x: 2 }, max: { x: 1 } } },
    'bounds.min.x must be a number no greater than bounds.max.x (1), got 2',
  ],
  [{ surfaces: [7] }, 'count must be at most 0,'],
])('refuses %j', (options, message) => {
  expect(() => spawnCrowd(createYard(), { count: 1, ...options })).toThrow(`spawnCrowd: ${message}`);
});
