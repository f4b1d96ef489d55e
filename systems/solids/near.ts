import { Box, boxesOverlap } from '../../levels/box.js';
import { Pose } from '../../levels/pose.js';
import { listSubtrees, subtrees } from '../../levels/subtrees.js';
import { CONTACT } from '../../levels/sweep.js';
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
  overlapsNode,
  ROOT,
  readBox,
  SKIP,
  setSpan,
  subtreeEnd,
  type Tree,
} from '../../levels/tree.js';
import { LEEWAY } from '../../levels/vicinity/queries.js';
import { body, probe } from '../body/body.js';
import { planRegion, region } from '../body/region.js';
import { IdList } from '../state/idList.js';
import { NEAR_COUNT, NEAR_LIST, NEAR_SLOT, NEAR_STAMP, type Pieces } from '../state/pieces.js';
import type { Characters } from '../world.js';

/** The result of `listNearSolids`. */
export const nearSolids = new IdList();

const WORLD = new Pose();
const swept = new Box();
const cached = new Box();

/** Lists the solids whose boxes `probe` touches on its move, or within its leeway. Returns whether there are any. */
export function listNearSolids(characters: Characters): boolean {
  const { pieces } = characters.internal;
  const { tree, treeStamp, near } = pieces;
  nearSolids.count = 0;
  if (tree.links.length === 0) return false;
  const { x, z, low, high, moveX, moveY, moveZ } = probe;
  const reach = probe.radius + 2 * CONTACT;
  swept.minX = x + Math.min(moveX, 0) - reach;
  swept.maxX = x + Math.max(moveX, 0) + reach;
  swept.minY = low + Math.min(moveY, 0) - reach * (1 + LEEWAY);
  swept.maxY = high + Math.max(moveY, 0) + reach * (1 + LEEWAY);
  swept.minZ = z + Math.min(moveZ, 0) - reach;
  swept.maxZ = z + Math.max(moveZ, 0) + reach;

  const slot = body.eid * NEAR_SLOT;
  if (!(near.links[slot + NEAR_STAMP] === treeStamp && isCovered(near, slot)) && !refill(characters, slot)) {
    addSolids(pieces, ROOT);
  } else {
    for (let index = 0; index < near.links[slot + NEAR_COUNT]; index++)
      addSolids(pieces, near.links[slot + NEAR_LIST + index]);
  }
  return nearSolids.count > 0;
}

function isCovered({ boxes }: Tree, slot: number): boolean {
  return (
    swept.minX >= boxes[slot + MIN_X] &&
    swept.maxX <= boxes[slot + MAX_X] &&
    swept.minZ >= boxes[slot + MIN_Z] &&
    swept.maxZ <= boxes[slot + MAX_Z] &&
    swept.minY >= boxes[slot + MIN_Y] &&
    swept.maxY <= boxes[slot + MAX_Y]
  );
}

function refill(characters: Characters, slot: number): boolean {
  const { tree, treeStamp, near } = characters.internal.pieces;
  if (!planRegion(characters, WORLD, probe)) return false;
  setSpan(near.boxes, slot + MIN_X, region.minX, region.maxX);
  setSpan(near.boxes, slot + MIN_Y, region.minY, region.maxY);
  setSpan(near.boxes, slot + MIN_Z, region.minZ, region.maxZ);
  readBox(near.boxes, slot, cached);
  const count = listSubtrees(tree, cached, NEAR_SLOT - NEAR_LIST);
  for (let index = 0; index < count; index++) near.links[slot + NEAR_LIST + index] = subtrees[index];
  near.links[slot + NEAR_COUNT] = count;
  near.links[slot + NEAR_STAMP] = treeStamp;
  return isCovered(near, slot);
}

function addSolids({ tree, byEntity }: Pieces, root: number): void {
  const { links } = tree;
  for (let node = root, end = subtreeEnd(links, root); node < end; ) {
    const isNear = overlapsNode(tree, node, swept);
    const solid = links[node + ITEM];
    node = isNear ? node + NODE : links[node + SKIP];
    if (!isNear || solid === BRANCH) continue;
    body.isNearSolid = true;
    const piece = byEntity[solid];
    if (piece && boxesOverlap(piece.box, swept)) nearSolids.push(solid);
  }
}
