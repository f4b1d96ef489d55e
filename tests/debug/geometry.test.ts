import { addEntity, createWorld } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { createBuilding, createTown } from '../../levels/samples/index.js';
import { findPiece } from '../../src/debug/geometry/pieces.js';
import { cutSection, dropRay } from '../../src/debug/geometry/section.js';
import { datumAt, hasLeftStorey, isOnStorey, traceStorey } from '../../src/debug/geometry/storey.js';
import { addSolid, box, createLevel, spawnCrowd, withCharacters } from '../../src/index.js';

const EVERYWHERE = { minU: -99, maxU: 99, minV: -99, maxV: 99 };
const lengthOf = (segments) => segments.reduce((sum, s) => sum + Math.hypot(s.toU - s.fromU, s.toV - s.fromV), 0);

describe('a section', () => {
  const shape = createLevel(box({ width: 4, height: 1, depth: 2 }));

  test.each([0, 0.3, 2, -1])('through a far box turned by %s is its true outline', (yaw) => {
    const world = withCharacters(createWorld(), { capacity: 4 });
    const place = { x: 500_000, y: 70, z: -9000 };
    const piece = findPiece(world, addSolid(world, addEntity(world), { shape, ...place, yaw }));
    // 0.2 rad off the box's own X, so the cut leaves by its two short sides.
    const plane = { ...place, alongX: Math.cos(yaw + 0.2), alongZ: -Math.sin(yaw + 0.2) };
    const segments = cutSection(piece, plane, EVERYWHERE);
    expect(lengthOf(segments)).toBeCloseTo(2 + 8 / Math.cos(0.2), 6);
    expect(dropRay(segments, 5)).toBeCloseTo(1, 6);
    expect(dropRay(segments, -1)).toBe(Number.NEGATIVE_INFINITY);
    expect(cutSection(piece, plane, { ...EVERYWHERE, minV: 2 })).toEqual([]);
  });
});

function trace(level, start) {
  const tracing = traceStorey(level, start, 1.44);
  for (;;) {
    const { done, value } = tracing.next();
    if (done) return value;
  }
}

describe('a storey', () => {
  test('holds the rooms of one floor of a building, and no others', () => {
    const { mesh, labels } = createBuilding();
    const level = createLevel(mesh);
    for (const floor of [2, 3, 4]) {
      const isOnFloor = ({ text }) => text.startsWith(`Room ${floor}`);
      const storey = trace(level, labels.find(isOnFloor));
      expect(labels.filter(({ x, y, z }) => isOnStorey(storey, x, y, z))).toEqual(labels.filter(isOnFloor));
    }
  });

  test('follows the hills of a town, under its roofs', () => {
    const { mesh, start, surfaceNames } = createTown();
    const world = withCharacters(createWorld(), { level: createLevel(mesh), capacity: 1024 });
    const storey = trace(world.characters.level, start);
    const { x, y, z } = world.characters.Position;
    const spawnOn = (name) => spawnCrowd(world, { count: 300, surfaces: [surfaceNames.indexOf(name)] });
    const streets = spawnOn('paving');
    expect(Math.max(...streets.map((eid) => y[eid])) - Math.min(...streets.map((eid) => y[eid]))).toBeGreaterThan(3);
    expect(streets.filter((eid) => !isOnStorey(storey, x[eid], y[eid], z[eid]))).toEqual([]);
    expect(spawnOn('roof').filter((eid) => isOnStorey(storey, x[eid], y[eid], z[eid]))).toEqual([]);
  });

  test('is left by going up or down, not by walking on a hill that its grid is too coarse for', () => {
    // A slope of 1 in 2, so wide that the datum's points are 4 m apart, and the datum 2 m too high.
    const positions = [-224, -112, -224, 224, 112, -224, 224, 112, 224, -224, -112, 224];
    const storey = trace(createLevel({ positions, indices: [0, 2, 1, 0, 3, 2] }), { x: 0, y: 0, z: 0 });
    expect(hasLeftStorey(storey, { x: 0, y: 0, z: 20 })).toBe(false);
    expect(hasLeftStorey(storey, { x: 0, y: -3, z: 20 })).toBe(true);
    expect(hasLeftStorey(storey, { x: 0, y: 5, z: 20 })).toBe(true);
  });

  test('is flat on an empty level', () => {
    expect(datumAt(trace(createLevel({ positions: [] }), { x: 1, y: 7, z: 1 }), -50, 50)).toBe(7);
  });
});
