import { describe, expect, test } from 'vitest';
import { box, heightfield, merge, ramp, stairs, wall } from '../../levels/builder.js';
import { createRandom } from '../../levels/random.js';
import { boundsOf, createJudge, trianglesOf } from '../support/judge.js';

const close = (values) => values.map((value) => expect.closeTo(value, 9));
const bounds = (mesh) => [...boundsOf(mesh).min, ...boundsOf(mesh).max];
const topAt = (mesh, x, z) => createJudge(mesh).floorsAt(x, z)[0];

/** By the divergence theorem, so it is only right for a closed shape whose faces all point outwards. */
const volumeOf = (mesh) =>
  trianglesOf(mesh).reduce(
    (sum, { corners: [a], normal, area }) =>
      sum + (area * (a[0] * normal[0] + a[1] * normal[1] + a[2] * normal[2])) / 3,
    0,
  );

const block = { x: 10, y: 1, z: -5, width: 2, height: 3, depth: 4 };

describe('shapes', () => {
  test.each([
    ['box', box(block), 24, 12],
    ['ramp', ramp(block), 12, 8],
    ['stairs', stairs({ ...block, steps: 4 }), 15, 36],
  ])('%s fills its block, closed and facing outwards', (_, mesh, volume, triangles) => {
    expect(bounds(mesh)).toEqual([9, 1, -7, 11, 4, -3]);
    expect(volumeOf(mesh)).toBeCloseTo(volume, 9);
    expect(trianglesOf(mesh)).toHaveLength(triangles);
    expect(mesh.surfaces).toEqual(new Uint16Array(triangles));
  });

  test('ramps and stairs rise along +Z, and along +X after a quarter turn', () => {
    expect(topAt(ramp(block), 10, -4)).toBeCloseTo(3.25, 9);
    expect(topAt(ramp({ ...block, yaw: Math.PI / 2 }), 11, -5)).toBeCloseTo(3.25, 9);
    const flight = stairs({ ...block, steps: 4 });
    expect([-6.5, -5.5, -4.5, -3.5].map((z) => topAt(flight, 10, z))).toEqual(close([1.75, 2.5, 3.25, 4]));
  });

  test('a wall is a sheet between its ends, or a slab around that line', () => {
    const line = { from: { x: 1, z: 1 }, to: { x: 4, z: 5 }, y: 2, height: 3, surface: 9 };
    expect(bounds(wall(line))).toEqual(close([1, 2, 1, 4, 5, 5]));
    expect([...wall(line).surfaces]).toEqual([9, 9]);
    expect(createJudge(wall(line)).crossings([1, 3, 2], [2, 3, 1])).toHaveLength(1);
    expect(bounds(wall({ ...line, thickness: 1 }))).toEqual(close([0.6, 2, 0.7, 4.4, 5, 5.3]));
    expect(volumeOf(wall({ ...line, thickness: 1 }))).toBeCloseTo(15, 9);
  });

  test('a heightfield follows its functions and faces up', () => {
    const heightAt = (x, z) => x + 2 * z;
    const surface = (x, z) => 10 * (z + 0.5) + x + 1;
    const field = heightfield({ x: 100, y: 5, width: 3, depth: 2, columns: 3, rows: 2, heightAt, surface });
    expect(topAt(field, 101.2, 0.3)).toBeCloseTo(6.8, 9);
    expect([...field.surfaces]).toEqual([0, 0, 1, 1, 2, 2, 10, 10, 11, 11, 12, 12]);
    expect(trianglesOf(field).every(({ normal }) => normal[1] > 0)).toBe(true);
    expect(bounds(heightfield({ width: 4, depth: 6 }))).toEqual([-2, 0, -3, 2, 0, 3]);
  });
});

describe('merge', () => {
  const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] };

  test('joins plain, indexed and unindexed parts in order', () => {
    const mesh = merge([triangle, { ...triangle, indices: [2, 1, 0], surfaces: [7] }, triangle]);
    expect([...mesh.indices]).toEqual([0, 1, 2, 5, 4, 3, 6, 7, 8]);
    expect([...mesh.surfaces]).toEqual([0, 7, 0]);
    expect(merge([]).positions).toHaveLength(0);
  });

  test('moves the whole and leaves the parts alone', () => {
    const part = box(block);
    expect(bounds(merge([part], { y: 1, z: 20, yaw: Math.PI / 2 }))).toEqual(close([-7, 2, 9, -3, 5, 11]));
    expect(part).toEqual(box(block));
  });

  test('takes 100,000 parts', () => {
    const mesh = merge(new Array(100_000).fill(box(block)));
    expect(mesh.surfaces).toHaveLength(1_200_000);
    expect(mesh.indices.at(-1)).toBe(mesh.positions.length / 3 - 1);
  });

  test.each([
    [triangle, /parts must be an array/],
    [[triangle, undefined], /parts\[1\]: positions.length .* got undefined/],
    [[{ ...triangle, indices: [0, 1] }], /parts\[0\]: the number of corners .* got 2/],
    [[{ ...triangle, indices: [0, 1, 3] }, triangle], /parts\[0\]: an index .* 0 to 2, got 3/],
    [[{ ...triangle, surfaces: [1, 2] }], /surfaces.length must be 1, got 2/],
    [[{ ...triangle, surfaces: [70_000] }], /a surface .* got 70000/],
  ])('refuses bad parts (%#)', (parts, message) => {
    expect(() => merge(parts)).toThrow(message);
  });
});

const origin = { x: 0, z: 0 };

test.each([
  [/box: width .* got -1/, () => box({ ...block, width: -1 })],
  [/box: depth .* got undefined/, () => box({ width: 1, height: 1 })],
  [/box: x .* got "3"/, () => box({ ...block, x: '3' })],
  [/ramp: yaw .* got NaN/, () => ramp({ ...block, yaw: Number.NaN })],
  [/ramp: surface .* got 1.5/, () => ramp({ ...block, surface: 1.5 })],
  [/stairs: steps .* got 0/, () => stairs({ ...block, steps: 0 })],
  [/stairs: steps .* got 5000000/, () => stairs({ ...block, steps: 5e6 })],
  [/wall: to.x .* got undefined/, () => wall({ from: origin, height: 1 })],
  [/wall: the distance between from and to .* got 0/, () => wall({ from: origin, to: origin, height: 1 })],
  [/wall: thickness .* got -1/, () => wall({ from: origin, to: { x: 1, z: 0 }, height: 1, thickness: -1 })],
  [/heightAt\(-1, -2\) .* got NaN/, () => heightfield({ ...block, heightAt: Math.sqrt })],
  [/heightfield: the triangle count/, () => heightfield({ ...block, columns: 1e5, rows: 1e5 })],
  [/createRandom: seed .* got 0.5/, () => createRandom(0.5)],
])('a bad argument is refused with %s', (message, build) => {
  expect(build).toThrow(message);
});

test('random numbers repeat by seed and spread evenly over [0, 1)', () => {
  const draw = (seed, length) => Array.from({ length }, createRandom(seed));
  expect(draw(1, 10)).toEqual(draw(1, 10));
  expect(new Set([0, 1, 2, -1, 2 ** 32].flatMap((seed) => draw(seed, 100))).size).toBe(500);
  const tenths = new Array(10).fill(0);
  for (const value of draw(7, 100_000)) tenths[Math.floor(10 * value)]++;
  expect(tenths.map((count) => Math.round(count / 1000))).toEqual(new Array(10).fill(10));
});
