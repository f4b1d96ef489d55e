import { Box } from '../box.js';
import type { Level } from '../level.js';
import { listSubtrees, MOST_SUBTREES, subtrees } from '../subtrees.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from '../tree.js';
import { LAST_CELL, packFootprint } from './footprint.js';
import { FLOOR, Floor, HEADER, Header, type Region, SLOT, type Vicinity, WALL, Wall } from './slots.js';

/** This many subtrees fit even if each is both a wall and a floor. */
const SURE_TO_FIT = Math.floor((SLOT - HEADER) / (WALL + FLOOR));
/** No query takes a face that points less upward than this for a floor. */
export const LEAST_UP = 1e-5;
/** Metres: covers the rounding between the header and the tests that rely on it. */
const MARGIN = 1e-6;

const box = new Box();

/** Lists in an owner's slot what reaches into a region of a level. */
export function fillVicinity(vicinity: Vicinity, owner: number, stamp: number, level: Level, region: Region): void {
  const { floats, words } = vicinity;
  const slot = owner * SLOT;
  words[slot + Header.Stamp] = stamp;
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
  const halfX = floats[slot + Header.HalfX] + MARGIN;
  const halfZ = floats[slot + Header.HalfZ] + MARGIN;
  floats[slot + Header.CellsPerMetre] = LAST_CELL / (2 * Math.max(halfX, halfZ));
  box.minX = centreX - halfX;
  box.maxX = centreX + halfX;
  box.minZ = centreZ - halfZ;
  box.maxZ = centreZ + halfZ;
  box.minY = Math.min(floats[slot + Header.FloorsLow], floats[slot + Header.WallsLow]);
  box.maxY = Math.max(floats[slot + Header.FloorsHigh], floats[slot + Header.WallsHigh]);
  let limit = MOST_SUBTREES;
  while (!tryFill(vicinity, slot, level, listSubtrees(level.tree, box, limit)))
    limit = Math.max(SURE_TO_FIT, (2 * limit) / 3) | 0;
}

/** Sorts the first `count` subtrees into walls and floors. Returns false if they do not fit. */
function tryFill({ floats, words }: Vicinity, slot: number, level: Level, count: number): boolean {
  const { boxes, links } = level.tree;
  const cellsPerMetre = floats[slot + Header.CellsPerMetre];
  const cornerX = floats[slot + Header.CentreX] - floats[slot + Header.HalfX];
  const cornerZ = floats[slot + Header.CentreZ] - floats[slot + Header.HalfZ];
  let wall = slot + HEADER;
  let floor = slot + SLOT;
  for (let index = 0; index < count; index++) {
    const node = subtrees[index];
    const triangle = links[node + ITEM];
    if (boxes[node + MAX_Y] >= floats[slot + Header.WallsLow]) {
      if (wall + WALL > floor) return false;
      // No plane yet: the first sweep finds one.
      floats[wall + Wall.NormalX] = floats[wall + Wall.NormalY] = floats[wall + Wall.NormalZ] = 0;
      floats[wall + Wall.Offset] = Number.POSITIVE_INFINITY;
      words[wall + Wall.Node] = node;
      wall += WALL;
    }
    if (boxes[node + MIN_Y] > floats[slot + Header.FloorsHigh]) continue;
    if (triangle !== BRANCH && Math.abs(level.normals[3 * triangle + 1]) < LEAST_UP) continue;
    floor -= FLOOR;
    if (floor < wall) return false;
    words[floor + Floor.Item] = triangle === BRANCH ? ~node : triangle;
    words[floor + Floor.Footprint] = packFootprint(
      toCell((boxes[node + MIN_X] - cornerX - MARGIN) * cellsPerMetre),
      toCell((boxes[node + MIN_Z] - cornerZ - MARGIN) * cellsPerMetre),
      toCell((boxes[node + MAX_X] - cornerX + MARGIN) * cellsPerMetre),
      toCell((boxes[node + MAX_Z] - cornerZ + MARGIN) * cellsPerMetre),
    );
  }
  words[slot + Header.WallsEnd] = wall;
  words[slot + Header.FloorsStart] = floor;
  return true;
}

function toCell(cells: number): number {
  return Math.max(0, Math.min(LAST_CELL, cells)) | 0;
}
