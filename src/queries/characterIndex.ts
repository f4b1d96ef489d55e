import { Box } from '../../levels/box.js';
import { type CharacterIndex, censusOf } from '../../systems/state/census.js';
import {
  addToGrid,
  CYLINDER,
  type Cylinder,
  clearGrid,
  Grid,
  HIGH,
  LOW,
  RADIUS,
  searchGrid,
  X,
  Z,
} from '../../systems/state/grid.js';
import { IdList } from '../../systems/state/idList.js';
import { listRoster } from '../../systems/state/roster.js';
import { LARGEST_VALUE } from '../../systems/state/validity.js';
import type { Characters } from '../../systems/world.js';

// The queries have a grid of their own, so they cannot disturb a tick. It only finds candidates: whether one is still a
// character, and its mode, layer and height, are read when it is found.

const IN_GIANTS = -1;
/** A new index leaves out at most this many as too wide for its cells, and is built again at twice as many. */
const MOST_GIANTS = 16;
/** A cell's side, in the widest radius. */
const CELL_RADII = 8;
/** Metres added to a radius, since the grid's own test does not count a touch. */
const MARGIN = 1e-4;
/** Room for this many newcomers, however few there are. */
const LEAST_ROOM = 16;

/** Brings the index up to date. Returns undefined if the world never had a character. */
export function indexCharacters(characters: Characters): CharacterIndex | undefined {
  const { colliders } = characters.internal;
  const census = censusOf(characters.internal);
  if (colliders.top === 0) return undefined;
  const arrivals = census.characters;
  census.index ??= createIndex(characters.capacity);
  const { index } = census;
  for (let at = 0; at < arrivals.count && arrivals.isComplete; at++) {
    unfile(index, arrivals.ids[at]);
    file(characters, index, arrivals.ids[at]);
    arrivals.isComplete = index.filed <= index.room && index.giants.count <= 2 * MOST_GIANTS;
  }
  if (!arrivals.isComplete) {
    fileEveryone(characters, index);
    arrivals.isComplete = true;
    arrivals.limit = index.room;
  }
  arrivals.count = 0;
  return index;
}

/** Lists in `grid.found` whoever may reach into an area seen from above. Returns how many. */
export function searchIndex({ grid, giants }: CharacterIndex, area: Cylinder): number {
  let count = searchGrid(grid, area);
  for (let at = 0; at < giants.count; at++) grid.found[count++] = giants.ids[at];
  return count;
}

function createIndex(capacity: number): CharacterIndex {
  const grid = new Grid(capacity);
  // Every height is in range, so a change of height needs no filing.
  for (let at = 0; at < grid.cylinders.length; at += CYLINDER) {
    grid.cylinders[at + LOW] = Number.NEGATIVE_INFINITY;
    grid.cylinders[at + HIGH] = Number.POSITIVE_INFINITY;
  }
  return { grid, cells: new Int32Array(capacity), giants: new IdList(), filed: 0, room: 0, bounds: new Box() };
}

function fileEveryone(characters: Characters, index: CharacterIndex): void {
  const { colliders } = characters.internal;
  const { grid, bounds } = index;
  const everyone = listRoster(colliders);
  sizeCells(characters, everyone, grid);
  clearGrid(grid, Math.min(characters.capacity, everyone.length + LEAST_ROOM));
  index.cells.fill(0, 0, colliders.top);
  index.giants.count = index.filed = 0;
  index.room = 2 * everyone.length + LEAST_ROOM;
  bounds.minX = bounds.minZ = Number.POSITIVE_INFINITY;
  bounds.maxX = bounds.maxZ = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < everyone.length; at++) file(characters, index, everyone[at]);
}

/** Starts from the slimmest, and doubles until few are wider. */
function sizeCells({ Collider: { radius } }: Characters, everyone: Int32Array, grid: Grid): void {
  let widest = everyone.length > 0 ? LARGEST_VALUE : 1;
  for (let at = 0; at < everyone.length; at++) {
    if (radius[everyone[at]] > 0) widest = Math.min(widest, radius[everyone[at]]);
  }
  for (; widest < LARGEST_VALUE; widest *= 2) {
    let wider = 0;
    for (let at = 0; at < everyone.length && wider <= MOST_GIANTS; at++) if (radius[everyone[at]] > widest) wider++;
    if (wider <= MOST_GIANTS) break;
  }
  grid.widest = widest + MARGIN;
  grid.cellsPerMetre = 1 / (CELL_RADII * grid.widest);
}

function file({ Position, Collider }: Characters, index: CharacterIndex, eid: number): void {
  const { grid, cells, bounds } = index;
  const x = Position.x[eid];
  const z = Position.z[eid];
  const radius = Collider.radius[eid] + MARGIN;
  if (!(Math.abs(x) + Math.abs(z) + radius < LARGEST_VALUE)) return;
  index.filed++;
  if (radius > grid.widest) {
    index.giants.push(eid);
    cells[eid] = IN_GIANTS;
    return;
  }
  grid.cylinders[eid * CYLINDER + X] = x;
  grid.cylinders[eid * CYLINDER + Z] = z;
  grid.cylinders[eid * CYLINDER + RADIUS] = radius;
  addToGrid(grid, eid);
  const wrap = (1 << grid.sideBits) - 1;
  const row = Math.floor(z * grid.cellsPerMetre) & wrap;
  cells[eid] = 1 + ((row << grid.sideBits) | (Math.floor(x * grid.cellsPerMetre) & wrap));
  bounds.minX = Math.min(bounds.minX, x);
  bounds.maxX = Math.max(bounds.maxX, x);
  bounds.minZ = Math.min(bounds.minZ, z);
  bounds.maxZ = Math.max(bounds.maxZ, z);
}

function unfile(index: CharacterIndex, eid: number): void {
  const { cells, giants } = index;
  const { heads, next } = index.grid;
  const cell = cells[eid] - 1;
  if (cells[eid] === 0) return;
  if (cells[eid] === IN_GIANTS) giants.ids[giants.ids.indexOf(eid)] = giants.ids[--giants.count];
  else if (heads[cell] === eid) heads[cell] = next[eid];
  else {
    let before = heads[cell];
    while (next[before] !== eid) before = next[before];
    next[before] = next[eid];
  }
  cells[eid] = 0;
  index.filed--;
}
