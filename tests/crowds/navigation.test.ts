import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { merge } from '../../levels/builder.js';
import { createBuilding } from '../../levels/samples/index.js';
import {
  addImpulse,
  createLevel,
  remainingPath,
  restoreCharacters,
  SteeringState,
  saveCharacters,
  spawnCrowd,
  teleport,
} from '../../src/index.js';
import { canReach, createNavMesh, navigateTo, setNavMesh } from '../../src/navigation/index.js';
import { block, floor } from '../support/shapes.js';
import { addWalker, createYard, distance, placeOf, point, run } from './scenes.js';

const building = createBuilding({ storeys: 2 });
const level = createLevel(building.mesh);
const navMesh = createNavMesh(level);
const ROOF = point(6, 0, 0.15 + 2 * 3.24);

function enterBuilding() {
  const world = createYard([], { level });
  setNavMesh(world, navMesh);
  return world;
}

const plansOf = (world) => world.characters.internal.walkers.guide.plans;

test('a walker that is pressed into the nook behind a desk gets out', () => {
  const world = enterBuilding();
  const eid = addWalker(world, point(-7, -7, 0.15), { speed: 4 });
  navigateTo(world, eid, ROOF);
  teleport(world, eid, -4.33, 0.15, -10.08);
  expect(canReach(navMesh, placeOf(world, eid), ROOF)).toBe(false);
  run(world, 40);
  expect(distance(placeOf(world, eid), ROOF)).toBeLessThan(0.1);
});

test('a walker reaches every room, about as fast as its listed way allows', () => {
  const world = enterBuilding();
  const eid = addWalker(world, building.start, { speed: 4 });
  for (const room of building.labels) {
    expect(navigateTo(world, eid, room)).toBe(true);
    const way = [placeOf(world, eid), ...remainingPath(world, eid)];
    const metres = way.slice(1).reduce((sum, corner, index) => sum + distance(corner, way[index]), 0);
    run(world, (1.15 * metres) / 4 + 0.7);
    expect(distance(placeOf(world, eid), room), room.text).toBeLessThan(0.1);
  }
});

test('a walker that is thrown about, and put on another storey, finds its way back', () => {
  const world = enterBuilding();
  const eid = addWalker(world, building.start, { speed: 4 });
  navigateTo(world, eid, ROOF);
  run(world, 12, (tick) => tick % 90 === 0 && addImpulse(world, eid, 12 * Math.cos(tick), 4, 12 * Math.sin(tick)));
  teleport(world, eid, 14, 0.15, 7);
  run(world, 30);
  expect(distance(placeOf(world, eid), ROOF)).toBeLessThan(0.1);
});

test('with no way to its goal a walker stands, stuck, until it is somewhere with one', () => {
  const mesh = merge([floor({ x: [-9, 9], z: [-9, 9] }), block({ x: [2, 6], y: [0, 0.4], z: [-2, 2] })]);
  // Wound the other way, which is all the same to a character.
  const world = createYard([{ positions: mesh.positions, indices: mesh.indices.toReversed() }]);
  setNavMesh(world, createNavMesh(world.characters.level));
  const eid = addWalker(world, point(0, 0));
  expect(navigateTo(world, eid, point(5, 0, 0.4))).toBe(false);
  run(world, 1);
  expect([world.characters.Steering.state[eid], placeOf(world, eid)]).toEqual([SteeringState.Stuck, point(0, 0)]);
  teleport(world, eid, 3, 0.4, 0);
  run(world, 3);
  expect(world.characters.Steering.state[eid]).toBe(SteeringState.Arrived);
});

test('plans that nobody follows are dropped', () => {
  const world = enterBuilding();
  const [eid, ...others] = spawnCrowd(world, { count: 600 });
  const goals = others.map((other) => placeOf(world, other));
  for (const other of others) removeEntity(world, other);
  teleport(world, eid, ROOF.x, ROOF.y, ROOF.z);
  const cells = new Set();
  for (const goal of goals) {
    navigateTo(world, eid, goal);
    run(world, 1 / 60);
    cells.add(world.characters.Steering.goalCell[eid]);
  }
  expect(cells.size).toBeGreaterThan(128);
  expect(plansOf(world).size).toBeLessThanOrEqual(64);
});

test('a save replays bit for bit in a fresh world', () => {
  const [first, fresh] = [enterBuilding(), enterBuilding()];
  spawnCrowd(fresh, { count: 100, seed: 2 });
  for (const eid of spawnCrowd(first, { count: 100 })) navigateTo(first, eid, building.labels[eid % 7]);
  run(first, 2);
  restoreCharacters(fresh, saveCharacters(first));
  for (const world of [first, fresh]) run(world, 5);
  expect(Buffer.compare(saveCharacters(first), saveCharacters(fresh))).toBe(0);
});

test('refuses what it cannot do', () => {
  const world = createYard();
  expect(() => navigateTo(world, addWalker(world, point(0, 0)), ROOF)).toThrow('call setNavMesh first');
  expect(() => setNavMesh(world, level)).toThrow('setNavMesh: navMesh must be the result of createNavMesh');
  expect(() => createNavMesh(createLevel({ positions: [] }))).toThrow('the level has no ground');
  expect(() => createNavMesh(createLevel(floor({ x: [0, 0.3], z: [0, 0.3] })))).toThrow('the level has no ground');
  expect(() => createNavMesh(createLevel(floor({ x: [0, 900], z: [0, 900] })))).toThrow(
    'voxelSize must be at least 0.319',
  );
});
