import { Box, containsBox } from '../../levels/box.js';
import { overlapsLevel } from '../../levels/overlap.js';
import { listSubtrees, subtrees } from '../../levels/subtrees.js';
import { CONTACT } from '../../levels/sweep.js';
import { BRANCH, ITEM, NODE, overlapsNode, ROOT, SKIP, subtreeEnd } from '../../levels/tree.js';
import { Volume } from '../../levels/volume.js';
import { body, probe } from '../body/body.js';
import { current } from '../state/current.js';
import { IdList } from '../state/idList.js';
import { isFixed, NEAR_SLOT, type Piece, type Pieces, piecesOf } from '../state/pieces.js';
import { readRegion } from '../vicinity/fill.js';
import { LEEWAY } from '../vicinity/queries.js';
import { Header, SLOT } from '../vicinity/slots.js';
import type { Characters } from '../world.js';

/**
 * The note in a character's slot for the base level says which solids reach into that slot's region: one solid's id,
 * or else one of these. A large fixed solid counts by its triangles, and any other by its loose box.
 */
export enum Note {
  Unknown = 0,
  None = -1,
  /** They are listed in `Pieces.near`. */
  Several = -2,
}

/** The result of `listNearSolids`. */
export const nearSolids = new IdList();

const swept = new Box();
const region = new Box();
const volume = new Volume();

/** The body's note: a solid's id or a `Note`. */
export function readNote(): number {
  return current.characters.internal.vicinity.words[body.eid * SLOT + Header.Note];
}

/** Drops every note, once the broad phase has been built again. */
export function forgetNearSolids({ internal }: Characters): void {
  const { words } = internal.vicinity;
  for (let eid = 0; eid < internal.colliders.top; eid++) words[eid * SLOT + Header.Note] = Note.Unknown;
}

/** Lists the solids whose boxes `probe` touches on its move, or within its leeway. */
export function listNearSolids(isInRegion: boolean): void {
  const { internal } = current.characters;
  const pieces = piecesOf(internal);
  const { x, z, low, high, moveX, moveY, moveZ } = probe;
  const reach = probe.radius + 2 * CONTACT;
  swept.minX = x + Math.min(moveX, 0) - reach;
  swept.maxX = x + Math.max(moveX, 0) + reach;
  swept.minY = low + Math.min(moveY, 0) - reach * (1 + LEEWAY);
  swept.maxY = high + Math.max(moveY, 0) + reach * (1 + LEEWAY);
  swept.minZ = z + Math.min(moveZ, 0) - reach;
  swept.maxZ = z + Math.max(moveZ, 0) + reach;
  nearSolids.count = 0;
  if (!isInRegion && !isSweptInRegion()) {
    addSubtree(pieces, ROOT);
    return;
  }
  const note = readNote() || takeNote();
  if (note > 0) addSolid(pieces, note);
  if (note !== Note.Several) return;
  const { near } = pieces;
  const slot = body.eid * NEAR_SLOT;
  for (let index = 1; index <= near[slot]; index++) addSubtree(pieces, near[slot + index]);
}

/** A recalled answer did not come from the slot, but the slot's note may hold all the same. */
function isSweptInRegion(): boolean {
  readRegion(body.eid * SLOT, region);
  return containsBox(region, swept);
}

function takeNote(): number {
  const { internal } = current.characters;
  const { tree, near, byEntity } = piecesOf(internal);
  readRegion(body.eid * SLOT, region);
  let count = 0;
  for (let index = 0, listed = listSubtrees(tree, region, NEAR_SLOT - 1); index < listed; index++) {
    const solid = tree.links[subtrees[index] + ITEM];
    if (solid === BRANCH || !missesRegion(byEntity[solid])) subtrees[count++] = subtrees[index];
  }
  const isOne = count === 1 && tree.links[subtrees[0] + ITEM] !== BRANCH;
  const note = isOne ? tree.links[subtrees[0] + ITEM] : count === 0 ? Note.None : Note.Several;
  internal.vicinity.words[body.eid * SLOT + Header.Note] = note;
  if (note !== Note.Several) return note;
  const slot = body.eid * NEAR_SLOT;
  near[slot] = count;
  for (let index = 0; index < count; index++) near[slot + 1 + index] = subtrees[index];
  return note;
}

/** The boxes of a world's chunks overlap far more than their triangles do. */
function missesRegion(piece: Piece | undefined): boolean {
  if (!piece?.isLarge || !isFixed(piece)) return false;
  volume.halfX = (region.maxX - region.minX) / 2;
  volume.halfY = (region.maxY - region.minY) / 2;
  volume.halfZ = (region.maxZ - region.minZ) / 2;
  volume.x = region.minX + volume.halfX;
  volume.y = region.minY + volume.halfY;
  volume.z = region.minZ + volume.halfZ;
  return !overlapsLevel(piece.shape, piece.pose, volume);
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
