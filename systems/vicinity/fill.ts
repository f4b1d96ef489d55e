import { Box } from '../../levels/box.js';
import type { Level } from '../../levels/level.js';
import { listSubtrees, subtrees } from '../../levels/subtrees.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from '../../levels/tree.js';
import { current } from '../state/current.js';
import { LAST_CELL, packFootprint } from './footprint.js';
import { FLOOR, Floor, HEADER, Header, type Region, SLOT, WALL, Wall } from './slots.js';

/** More small subtrees than this cost more to list and to go through than they save. */
const USUAL_LIMIT = 32;
/** This many subtrees fit even if each is both a wall and a floor. */
const SURE_TO_FIT = Math.floor((SLOT - HEADER) / (WALL + FLOOR));
/** No query takes a face that points less upward than this for a floor. */
export const LEAST_UP = 1e-5;
/** Metres: covers the rounding between the header and the tests that rely on it. */
const MARGIN = 1e-6;

const box = new Box();

/** Lists in an owner's slot what reaches into a region of a level. */
export function fillVicinity(owner: number, stamp: number, level: Level, region: Region): void {
  const { floats, words } = current.characters.internal.vicinity;
  const slot = owner * SLOT;
  words[slot + Header.Stamp] = stamp;
  words[slot + Header.Note] = 0;
  floats[slot + Header.CentreX] = (region.minX + region.maxX) / 2;
  floats[slot + Header.CentreZ] = (region.minZ + region.maxZ) / 2;
  // Each value is read back after rounding, so that the lists are right for the region as it is stored.
  const centreX = floats[slot + Header.CentreX];
  const centreZ = floats[slot + Header.CentreZ];
  floats[slot + Header.HalfX] = Math.max(region.maxX - centreX, centreX - region.minX);
  floats[slot + Header.HalfZ] = Math.max(region.maxZ - centreZ, centreZ - region.minZ);
  floats[slot + Header.WallsLow] = region.wallsLow;
  floats[slot + Header.WallsHigh] = region.maxY;
  floats[slot + Header.FloorsLow] = region.minY;
  floats[slot + Header.FloorsHigh] = region.floorsHigh;
  floats[slot + Header.Inset] = region.inset;
  readRegion(slot, box);
  floats[slot + Header.CellsPerMetre] =
    LAST_CELL / (Math.max(box.maxX - box.minX, box.maxZ - box.minZ) - 2 * region.inset);
  let limit = USUAL_LIMIT;
  let count = listSubtrees(level.tree, box, limit, level);
  while (!tryFill(slot, level, count)) {
    limit = Math.max(SURE_TO_FIT, (2 * limit) / 3) | 0;
    count = listSubtrees(level.tree, box, limit);
  }
}

/** The box round all that a slot is complete for. */
export function readRegion(slot: number, box: Box): void {
  const { floats } = current.characters.internal.vicinity;
  const halfX = floats[slot + Header.HalfX] + MARGIN;
  const halfZ = floats[slot + Header.HalfZ] + MARGIN;
  box.minX = floats[slot + Header.CentreX] - halfX;
  box.maxX = floats[slot + Header.CentreX] + halfX;
  box.minZ = floats[slot + Header.CentreZ] - halfZ;
  box.maxZ = floats[slot + Header.CentreZ] + halfZ;
  box.minY = Math.min(floats[slot + Header.FloorsLow], floats[slot + Header.WallsLow]);
  box.maxY = Math.max(floats[slot + Header.FloorsHigh], floats[slot + Header.WallsHigh]);
}

/** Lists the floors and the walls among the first `count` subtrees. Returns false if they do not fit. */
function tryFill(slot: number, level: Level, count: number): boolean {
  const { floats, words } = current.characters.internal.vicinity;
  const { links, boxes } = level.tree;
  const cellsPerMetre = floats[slot + Header.CellsPerMetre];
  const width = 2 * (floats[slot + Header.HalfX] - floats[slot + Header.Inset]);
  const depth = 2 * (floats[slot + Header.HalfZ] - floats[slot + Header.Inset]);
  const cornerX = floats[slot + Header.CentreX] - width / 2;
  const cornerZ = floats[slot + Header.CentreZ] - depth / 2;
  let end = slot + HEADER;
  for (let index = 0; index < count; index++) {
    const node = subtrees[index];
    const triangle = links[node + ITEM];
    const minX = boxes[node + MIN_X] - cornerX - MARGIN;
    const minZ = boxes[node + MIN_Z] - cornerZ - MARGIN;
    const maxX = boxes[node + MAX_X] - cornerX + MARGIN;
    const maxZ = boxes[node + MAX_Z] - cornerZ + MARGIN;
    if (Math.min(maxX, maxZ, width - minX, depth - minZ, floats[slot + Header.FloorsHigh] - boxes[node + MIN_Y]) < 0)
      continue;
    if (triangle !== BRANCH && Math.abs(level.normals[3 * triangle + 1]) < LEAST_UP) continue;
    if (end + FLOOR > slot + SLOT) return false;
    words[end + Floor.Item] = triangle === BRANCH ? ~node : triangle;
    words[end + Floor.Footprint] = packFootprint(
      Math.max(minX * cellsPerMetre, 0) | 0,
      Math.max(minZ * cellsPerMetre, 0) | 0,
      Math.min(maxX * cellsPerMetre, LAST_CELL) | 0,
      Math.min(maxZ * cellsPerMetre, LAST_CELL) | 0,
    );
    end += FLOOR;
  }
  words[slot + Header.FloorsEnd] = end;

  for (let index = 0; index < count; index++) {
    const node = subtrees[index];
    if (boxes[node + MAX_Y] < floats[slot + Header.WallsLow]) continue;
    if (end + WALL > slot + SLOT) return false;
    // No plane yet: the first sweep finds one.
    floats[end + Wall.NormalX] = floats[end + Wall.NormalY] = floats[end + Wall.NormalZ] = 0;
    floats[end + Wall.Offset] = Number.POSITIVE_INFINITY;
    words[end + Wall.Node] = node;
    end += WALL;
  }
  words[slot + Header.WallsEnd] = end;
  return true;
}
