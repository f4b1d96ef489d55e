import { describe, expect, test } from 'vitest';
import {
  createBuilding,
  createCourse,
  createFurnishedRoom,
  createTown,
  SAMPLES,
  Surface,
} from '../../levels/samples/index.js';
import { createJudge, deepestOverlap, trianglesOf } from '../support/judge.js';

const BODY = { radius: 0.3, height: 1.8, stepHeight: 0.35 };
/** Metres between the spots that `explore` tries: less than a body, so no wall fits between two. */
const STRIDE = 0.5;

/** Returns where the soles come to rest near a point, or undefined without ground or room there. */
function createFooting(mesh) {
  const whole = createJudge(mesh);
  const tiles = new Map();
  return ({ x, y, z }) => {
    const [tileX, tileZ] = [x, z].map((value) => 3 * Math.round(value / 3));
    const key = `${tileX},${tileZ}`;
    if (!tiles.has(key)) tiles.set(key, whole.near(tileX, tileZ, 2));
    const judge = tiles.get(key);
    const ground = judge.floorsAt(x + 1e-4, z + 3e-4).find((height) => Math.abs(height - y) < 0.9 * STRIDE);
    return ground !== undefined && judge.depth({ ...BODY, x, y: ground, z }) === 0 ? ground : undefined;
  };
}

/** Floods the level from its start. Returns a test for whether a walker can get to a point. */
function explore({ mesh, start }) {
  const footing = createFooting(mesh);
  const keyOf = ({ x, z }) => `${Math.round((x - start.x) / STRIDE)},${Math.round((z - start.z) / STRIDE)}`;
  const heights = new Map();
  const isReached = (point) => heights.get(keyOf(point))?.some((y) => Math.abs(y - point.y) < STRIDE) ?? false;
  const frontier = [start];
  for (const { x, y, z } of frontier) {
    for (const [dx, dz] of [
      [STRIDE, 0],
      [-STRIDE, 0],
      [0, STRIDE],
      [0, -STRIDE],
    ]) {
      const next = { x: x + dx, y, z: z + dz };
      if (isReached(next)) continue;
      next.y = footing(next);
      if (next.y === undefined || isReached(next)) continue;
      heights.set(keyOf(next), [...(heights.get(keyOf(next)) ?? []), next.y]);
      frontier.push(next);
    }
  }
  return isReached;
}

const centreOf = ({ corners: [a, b, c] }) => {
  const [x, y, z] = a.map((value, axis) => (value + b[axis] + c[axis]) / 3);
  return { x, y, z };
};
const floorsOf = (mesh, ...surfaces) =>
  trianglesOf(mesh).filter(({ number, normal }) => normal[1] > 0.9 && surfaces.includes(mesh.surfaces[number]));
const bytesOf = ({ mesh, cast = [] }) =>
  Buffer.concat([Buffer.from(mesh.positions.buffer), Buffer.from(JSON.stringify(cast))]);

describe.each(SAMPLES)('$id', ({ id, create }) => {
  const sample = create();
  const { mesh, start, labels, cast = [], surfaceNames } = sample;

  test('is made of finite vertices and named surfaces', () => {
    expect(mesh.positions.every(Number.isFinite)).toBe(true);
    expect(mesh.surfaces.every((surface) => surface < surfaceNames.length)).toBe(true);
  });

  test('depends on the seed alone', () => {
    expect(bytesOf(create({ seed: 1 })).equals(bytesOf(sample))).toBe(true);
    expect(bytesOf(create({ seed: 2 })).equals(bytesOf(sample))).toBe(id === 'course');
  });

  test('has room to stand at every start, waypoint and label', () => {
    const footing = createFooting(mesh);
    const starts = [start, ...cast.map((walker) => walker.start)];
    for (const spot of [...starts, ...labels, ...cast.flatMap(({ waypoints = [] }) => waypoints)]) {
      expect(footing(spot), JSON.stringify(spot)).toBeCloseTo(spot.y, 1);
    }
    expect(deepestOverlap(starts.map((spot) => ({ ...BODY, ...spot })))).toBe(0);
  });
});

test('the machines of the course move, and never in jumps', () => {
  const { movingParts } = createCourse();
  expect(movingParts.map(({ name }) => name)).toEqual(['Lift', 'Turntable', 'Swinging door', 'Sliding door', 'Press']);
  for (const { pose } of movingParts) {
    const changes = Array.from({ length: 1200 }, (_, tick) => {
      const [before, after] = [pose(tick / 60), pose((tick + 1) / 60)];
      return Math.hypot(...Object.keys(before).map((key) => after[key] - before[key]));
    });
    expect(Math.max(...changes)).toBeGreaterThan(0.01);
    expect(Math.max(...changes)).toBeLessThan(0.05);
  }
});

test('every room of the building, and its roof, can be reached on foot', () => {
  const building = createBuilding({ storeys: 3 });
  const isReached = explore(building);
  expect(building.labels).toHaveLength(31);
  expect(building.labels.filter((label) => !isReached(label))).toEqual([]);
});

test('every house of a town, and every stretch of its wall, can be reached on foot', () => {
  const town = createTown({ size: 120 });
  const isReached = explore(town);
  const parlours = floorsOf(town.mesh, Surface.Wood).filter(({ area }) => area > 10);
  const walks = floorsOf(town.mesh, Surface.Stone).filter(({ area }) => area > 90);
  expect(parlours.length).toBeGreaterThan(40);
  expect(walks).toHaveLength(16);
  expect([...parlours, ...walks].map(centreOf).filter((spot) => !isReached(spot))).toEqual([]);
});

test('the streets of the default town alone give 20,000 characters a square metre each', () => {
  const streets = floorsOf(createTown().mesh, Surface.Paving);
  expect(streets.reduce((sum, { area }) => sum + area, 0)).toBeGreaterThan(20_000);
});

test.each([20_000, 200_000])('the furnished room has about the %d triangles asked for', (triangles) => {
  expect(createFurnishedRoom({ triangles }).mesh.surfaces.length / triangles).toBeCloseTo(1, 1);
});

test('sizes out of range are refused', () => {
  expect(() => createTown({ size: 10 })).toThrow(/size .* 120 to 2000, got 10/);
  expect(() => createBuilding({ storeys: 0 })).toThrow(/storeys .* got 0/);
  expect(() => createFurnishedRoom({ triangles: 1e9 })).toThrow(/triangles .* got 1000000000/);
});
