import type { Box } from './box.js';
import type { Level } from './level.js';
import { signOf } from './probe.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, SKIP, type Tree } from './tree.js';

/** The most subtrees that one list may hold: a power of two. */
const MOST_SUBTREES = 1024;

/** The result of `listSubtrees`. */
export const subtrees = new Int32Array(MOST_SUBTREES);
/** The subtrees still to be looked at, as a ring. */
const queue = new Int32Array(MOST_SUBTREES);
const RING = MOST_SUBTREES - 1;

/**
 * Lists at most `limit` subtrees that between them hold everything in a box, and returns how many. It opens the tree
 * breadth first until only leaves are left. Where those are too many, their ancestors stand in: nothing is dropped.
 *
 * Long triangles that lie askew have boxes far larger than themselves. Given the tree's `level`, it opens large subtrees
 * even beyond the limit, and leaves out the triangles that only pass by.
 */
export function listSubtrees({ boxes, links }: Tree, box: Box, limit: number, level?: Level): number {
  const { minX, minY, minZ, maxX, maxY, maxZ } = box;
  let count = 0;
  queue[0] = 0;
  for (let head = 0, tail = links.length > 0 ? 1 : 0; head < tail; head++) {
    const node = queue[head & RING];
    const overlapX = Math.min(maxX - boxes[node + MIN_X], boxes[node + MAX_X] - minX);
    const overlapY = Math.min(maxY - boxes[node + MIN_Y], boxes[node + MAX_Y] - minY);
    const overlapZ = Math.min(maxZ - boxes[node + MIN_Z], boxes[node + MAX_Z] - minZ);
    // One branch instead of six: which way it goes cannot be foreseen.
    if (!(Math.min(overlapX, overlapY, overlapZ) >= 0)) continue;
    const item = links[node + ITEM];
    const isLarge =
      level !== undefined &&
      Math.min(boxes[node + MAX_X] - boxes[node + MIN_X], boxes[node + MAX_Z] - boxes[node + MIN_Z]) > maxX - minX;
    if (item === BRANCH && count + tail - head < (isLarge ? MOST_SUBTREES : limit)) {
      queue[tail++ & RING] = node + NODE;
      queue[tail++ & RING] = links[node + NODE + SKIP];
    } else if (!(item !== BRANCH && isLarge && passesBy(level, item, box))) subtrees[count++] = node;
  }
  return count;
}

/** Whether a triangle, seen from above, has the whole box beyond one of its edges. */
function passesBy({ positions, indices, normals }: Level, triangle: number, box: Box): boolean {
  const side = signOf(normals[3 * triangle + 1] < 0);
  for (let corner = 0; corner < 3; corner++) {
    const from = 3 * indices[3 * triangle + corner];
    const to = 3 * indices[3 * triangle + ((corner + 1) % 3)];
    const inwardX = side * (positions[to + 2] - positions[from + 2]);
    const inwardZ = side * (positions[from] - positions[to]);
    const reachX = Math.max(inwardX * (box.minX - positions[from]), inwardX * (box.maxX - positions[from]));
    const reachZ = Math.max(inwardZ * (box.minZ - positions[from + 2]), inwardZ * (box.maxZ - positions[from + 2]));
    if (reachX + reachZ < 0) return true;
  }
  return false;
}
