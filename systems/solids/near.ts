import { Box } from '../../levels/box.js';
import { listSubtrees, subtrees } from '../../levels/subtrees.js';
import { CONTACT } from '../../levels/sweep.js';
import { BRANCH, ITEM, NODE, overlapsNode, ROOT, SKIP, subtreeEnd } from '../../levels/tree.js';
import { readRegion } from '../../levels/vicinity/fill.js';
import { LEEWAY } from '../../levels/vicinity/queries.js';
import { Header, SLOT } from '../../levels/vicinity/slots.js';
import { body, probe } from '../body/body.js';
import { IdList } from '../state/idList.js';
import { NEAR_SLOT, type Pieces, piecesOf } from '../state/pieces.js';
import type { Characters } from '../world.js';

// A character's list of near solids is for the region of its slot in the base level's cache. That slot's note is the
// stamp of the broad phase that the list came from, negated if the list is empty.

/** The result of `listNearSolids`. */
export const nearSolids = new IdList();

const swept = new Box();
const region = new Box();

/** Whether the body's region is known to hold no solid. */
export function isFarFromSolids({ internal }: Characters): boolean {
  return internal.vicinity.words[body.eid * SLOT + Header.Note] === -piecesOf(internal).treeStamp;
}

/** Lists the solids whose boxes `probe` touches on its move, or within its leeway. */
export function listNearSolids(characters: Characters, isInRegion: boolean): void {
  const { vicinity } = characters.internal;
  const pieces = piecesOf(characters.internal);
  const { x, z, low, high, moveX, moveY, moveZ } = probe;
  const reach = probe.radius + 2 * CONTACT;
  swept.minX = x + Math.min(moveX, 0) - reach;
  swept.maxX = x + Math.max(moveX, 0) + reach;
  swept.minY = low + Math.min(moveY, 0) - reach * (1 + LEEWAY);
  swept.maxY = high + Math.max(moveY, 0) + reach * (1 + LEEWAY);
  swept.minZ = z + Math.min(moveZ, 0) - reach;
  swept.maxZ = z + Math.max(moveZ, 0) + reach;
  nearSolids.count = 0;
  if (!isInRegion) {
    addSubtree(pieces, ROOT);
    return;
  }
  if (vicinity.words[body.eid * SLOT + Header.Note] !== pieces.treeStamp) refill(characters);
  const { near } = pieces;
  const slot = body.eid * NEAR_SLOT;
  for (let index = 1; index <= near[slot]; index++) {
    const item = near[slot + index];
    if (item >= 0) addSolid(pieces, item);
    else addSubtree(pieces, ~item);
  }
}

function refill({ internal }: Characters): void {
  const { tree, treeStamp, near } = piecesOf(internal);
  const slot = body.eid * NEAR_SLOT;
  readRegion(internal.vicinity, body.eid * SLOT, region);
  const count = listSubtrees(tree, region, NEAR_SLOT - 1);
  internal.vicinity.words[body.eid * SLOT + Header.Note] = count > 0 ? treeStamp : -treeStamp;
  near[slot] = count;
  for (let index = 0; index < count; index++) {
    const solid = tree.links[subtrees[index] + ITEM];
    near[slot + 1 + index] = solid === BRANCH ? ~subtrees[index] : solid;
  }
}

function addSubtree(pieces: Pieces, root: number): void {
  const { tree } = pieces;
  const { links } = tree;
  for (let node = root, end = subtreeEnd(links, root); node < end; ) {
    const isNear = overlapsNode(tree, node, swept);
    if (isNear && links[node + ITEM] !== BRANCH) addSolid(pieces, links[node + ITEM]);
    node = isNear ? node + NODE : links[node + SKIP];
  }
}

function addSolid({ bounds }: Pieces, solid: number): void {
  if (overlapsNode(bounds, solid * NODE, swept)) nearSolids.push(solid);
}
