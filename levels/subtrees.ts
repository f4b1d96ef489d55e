import type { Box } from './box.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, SKIP, type Tree } from './tree.js';

/** The most subtrees that one list may hold: a power of two. */
export const MOST_SUBTREES = 32;

/** The result of `listSubtrees`. */
export const subtrees = new Int32Array(MOST_SUBTREES);
/** The subtrees still to be looked at, as a ring. */
const queue = new Int32Array(MOST_SUBTREES);
const RING = MOST_SUBTREES - 1;

/**
 * Lists at most `limit` subtrees that between them hold everything in a box, and returns how many. It opens the tree
 * breadth first until only leaves are left. Where those are too many, their ancestors stand in: nothing is dropped.
 */
export function listSubtrees(
  { boxes, links }: Tree,
  { minX, minY, minZ, maxX, maxY, maxZ }: Box,
  limit: number,
): number {
  let count = 0;
  let room = limit - 1;
  queue[0] = 0;
  for (let head = 0, tail = links.length > 0 ? 1 : 0; head < tail; head++) {
    const node = queue[head & RING];
    const overlapX = Math.min(maxX - boxes[node + MIN_X], boxes[node + MAX_X] - minX);
    const overlapY = Math.min(maxY - boxes[node + MIN_Y], boxes[node + MAX_Y] - minY);
    const overlapZ = Math.min(maxZ - boxes[node + MIN_Z], boxes[node + MAX_Z] - minZ);
    // One branch instead of six: which way it goes cannot be foreseen.
    if (!(Math.min(overlapX, overlapY, overlapZ) >= 0)) room++;
    else if (links[node + ITEM] === BRANCH && room > 0) {
      room--;
      queue[tail++ & RING] = node + NODE;
      queue[tail++ & RING] = links[node + NODE + SKIP];
    } else subtrees[count++] = node;
  }
  return count;
}
