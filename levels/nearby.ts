import { Box } from './box.js';
import {
  BRANCH,
  ITEM,
  MAX_X,
  MAX_Y,
  MAX_Z,
  MIN_X,
  MIN_Y,
  MIN_Z,
  NODE,
  type Roots,
  SKIP,
  setSpan,
  type Tree,
} from './tree.js';

/**
 * For each of many owners, a region and the subtrees of a tree that reach into it, so that queries within the region
 * can start there and not at the root. Where leaves are too many to list, their ancestors stand in: nothing is dropped.
 * A slot starts with its region, laid out like a node's box.
 */
export interface Nearby {
  readonly floats: Float32Array;
  readonly words: Int32Array;
  readonly slotSize: number;
}

/** The top of the highest low subtree. The list has the tall ones first, so a query above this can stop early. */
const LOW_TOP = 6;
/** Which tree the slot was filled from. Never 0, which marks an empty slot. */
const STAMP = 7;
const TALL_END = 8;
const END = 9;
const LIST = 10;
const MAX_SLOT_SIZE = 64;

/** The subtrees still to be looked at, as a ring. */
const queue = new Int32Array(MAX_SLOT_SIZE);
const lowNodes = new Int32Array(MAX_SLOT_SIZE);

/** `slotSize` is in words, from 16 to 64. */
export function createNearby(owners: number, slotSize: number): Nearby {
  const floats = new Float32Array(owners * slotSize);
  return { floats, words: new Int32Array(floats.buffer), slotSize };
}

/** Points `roots` at the subtrees that may reach into `box`. Returns false if the owner's slot cannot tell. */
export function selectNearby(
  { floats, words, slotSize }: Nearby,
  owner: number,
  stamp: number,
  box: Box,
  roots: Roots,
): boolean {
  const slot = owner * slotSize;
  const isCovered =
    words[slot + STAMP] === stamp &&
    box.minX >= floats[slot + MIN_X] &&
    box.maxX <= floats[slot + MAX_X] &&
    box.minZ >= floats[slot + MIN_Z] &&
    box.maxZ <= floats[slot + MAX_Z] &&
    box.minY >= floats[slot + MIN_Y] &&
    box.maxY <= floats[slot + MAX_Y];
  if (!isCovered) return false;
  roots.nodes = words;
  roots.first = slot + LIST;
  roots.end = words[slot + (box.minY > floats[slot + LOW_TOP] ? TALL_END : END)];
  return true;
}

/** The region to fill a slot for. Subtrees that end below `lowLine` count as low. */
export class Region extends Box {
  lowLine = 0;
}

/** Opens the tree breadth first, until only leaves are left or the slot is full. */
export function fillNearby(
  { floats, words, slotSize }: Nearby,
  owner: number,
  stamp: number,
  tree: Tree,
  region: Region,
): void {
  const { boxes, links } = tree;
  const slot = owner * slotSize;
  setSpan(floats, slot + MIN_X, region.minX, region.maxX);
  setSpan(floats, slot + MIN_Y, region.minY, region.maxY);
  setSpan(floats, slot + MIN_Z, region.minZ, region.maxZ);
  const minX = floats[slot + MIN_X];
  const minY = floats[slot + MIN_Y];
  const minZ = floats[slot + MIN_Z];
  const maxX = floats[slot + MAX_X];
  const maxY = floats[slot + MAX_Y];
  const maxZ = floats[slot + MAX_Z];

  let end = slot + LIST;
  let lowCount = 0;
  let lowTop = Number.NEGATIVE_INFINITY;
  let room = slotSize - LIST - 1;
  queue[0] = 0;
  for (let head = 0, tail = links.length > 0 ? 1 : 0; head < tail; head++) {
    const node = queue[head % MAX_SLOT_SIZE];
    const isInside =
      boxes[node + MIN_X] <= maxX &&
      boxes[node + MAX_X] >= minX &&
      boxes[node + MIN_Z] <= maxZ &&
      boxes[node + MAX_Z] >= minZ &&
      boxes[node + MIN_Y] <= maxY &&
      boxes[node + MAX_Y] >= minY;
    if (!isInside) room++;
    else if (links[node + ITEM] === BRANCH && room > 0) {
      room--;
      queue[tail++ % MAX_SLOT_SIZE] = node + NODE;
      queue[tail++ % MAX_SLOT_SIZE] = links[node + NODE + SKIP];
    } else if (boxes[node + MAX_Y] < region.lowLine) {
      lowNodes[lowCount++] = node;
      lowTop = Math.max(lowTop, boxes[node + MAX_Y]);
    } else words[end++] = node;
  }
  words[slot + TALL_END] = end;
  for (let low = 0; low < lowCount; low++) words[end++] = lowNodes[low];
  words[slot + END] = end;
  words[slot + STAMP] = stamp;
  floats[slot + LOW_TOP] = lowTop;
}
