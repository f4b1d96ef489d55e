import { expect, test } from 'vitest';
import { merge } from '../../levels/builder.js';
import { createLevel } from '../../levels/level.js';
import { overlapsLevel } from '../../levels/overlap.js';
import { Pose } from '../../levels/pose.js';
import { listSubtrees, subtrees } from '../../levels/subtrees.js';
import { ITEM } from '../../levels/tree.js';
import { Volume } from '../../levels/volume.js';
import { createDice, randomTriangle, SEEDS } from '../properties/cells.js';

const LIMIT = 32;

/** The triangles listed for a cube. There must be room for them all. */
function listTriangles(level, { x, y, z }, half) {
  const box = { minX: x - half, minY: y - half, minZ: z - half, maxX: x + half, maxY: y + half, maxZ: z + half };
  const count = listSubtrees(level.tree, box, LIMIT, level);
  return Array.from(subtrees.subarray(0, count), (node) => level.tree.links[node + ITEM]);
}

test.each(SEEDS)('every triangle that reaches into a box is listed (seed %d)', (seed) => {
  const dice = createDice(seed);
  const frame = dice.frame();
  const triangles = Array.from({ length: LIMIT }, () => merge([randomTriangle(dice, 0)], frame));
  const level = createLevel(merge(triangles));
  const singles = triangles.map(createLevel);
  let reaching = 0;
  for (let round = 0; round < 200; round++) {
    const centre = {
      x: frame.x + dice.between(-4, 4),
      y: frame.y + dice.between(0, 5),
      z: frame.z + dice.between(-4, 4),
    };
    const half = dice.magnitude(0.05, 1);
    const cube = Object.assign(new Volume(), centre, { halfX: half, halfY: half, halfZ: half });
    const expected = [...singles.keys()].filter((triangle) => overlapsLevel(singles[triangle], new Pose(), cube));
    expect(listTriangles(level, centre, half)).toEqual(expect.arrayContaining(expected));
    reaching += expected.length;
  }
  expect(reaching).toBeGreaterThan(10);
});

test.each([1, -1])('of a fan, only the sliver under a box is listed (winding %d)', (winding) => {
  const rimAt = (sector) => [400 * Math.cos(sector / 1000), 0, 400 * Math.sin(sector / 1000)];
  const slivers = Array.from({ length: 1000 }, (_, k) => [
    [0, 0, 0],
    rimAt(k + 0.5 - winding / 2),
    rimAt(k + 0.5 + winding / 2),
  ]);
  const level = createLevel({ positions: slivers.flat(2) });
  expect(listTriangles(level, { x: 200 * Math.cos(0.7505), y: 0, z: 200 * Math.sin(0.7505) }, 0.05)).toEqual([750]);
});
