import { expect, test } from 'vitest';
import { createRandom } from '../../levels/random.js';
import { createJudge, deepestOverlap, segmentToTriangle, trianglesOf } from './judge.js';
import { barrier, floor } from './shapes.js';

const body = { x: 0, y: 0, z: 0, radius: 0.3, height: 1.8, stepHeight: 0.35 };

test('depth counts from knee to crown, against faces, edges and posed solids', () => {
  expect(createJudge(floor({ y: 0.34 })).depth(body)).toBe(0);
  expect(createJudge(floor({ y: 0.4 })).depth(body)).toBeCloseTo(0.05, 9);
  expect(createJudge(floor({ y: 1.7 })).depth(body)).toBeCloseTo(0.1, 9);
  expect(createJudge(floor({ x: [0.1, 1], y: 1 })).depth(body)).toBeCloseTo(0.2, 9);
  expect(createJudge(barrier(2)).depth(body, { z: 2.25, yaw: Math.PI / 2 })).toBeCloseTo(0.05, 9);
});

test('the distance to a triangle agrees with sampling both shapes', () => {
  const random = createRandom(1);
  const point = () => [random(), random(), random()];
  const shares = Array.from({ length: 21 }, (_, k) => k / 20);
  const line = (from, to) => shares.map((share) => from.map((value, axis) => value + share * (to[axis] - value)));
  for (let run = 0; run < 100; run++) {
    const [a, b, c, from, to] = Array.from({ length: 5 }, point);
    const face = line(a, b).flatMap((onEdge) => line(onEdge, c));
    const gaps = line(from, to).flatMap(([x, y, z]) => face.map((on) => Math.hypot(on[0] - x, on[1] - y, on[2] - z)));
    const excess = Math.min(...gaps) - segmentToTriangle(from, to, trianglesOf({ positions: [...a, ...b, ...c] })[0]);
    expect(excess).toBeGreaterThan(-1e-12);
    expect(excess).toBeLessThan(0.04);
  }
});

test('bodies overlap side by side and sole to crown', () => {
  expect(deepestOverlap([body, { ...body, z: 0.7 }])).toBe(0);
  expect(deepestOverlap([body, { ...body, z: 9 }, { ...body, x: 0.5 }])).toBeCloseTo(0.1, 9);
  expect(deepestOverlap([body, { ...body, y: 1.75 }])).toBeCloseTo(0.05, 9);
});
