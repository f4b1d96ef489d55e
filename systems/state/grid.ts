import { createField } from '../../components/fields.js';

/** An upright cylinder, in metres. */
export class Cylinder {
  x = 0;
  z = 0;
  radius = 0;
  low = 0;
  high = 0;
}

/**
 * Cylinders sorted into square cells by their centres. The cells wrap round, so the size of the world does not matter.
 * Each cell is a linked list of entity ids, ended by 0.
 */
export class Grid {
  /** Each entity's cylinder: see X to HIGH. */
  readonly cylinders: Float64Array;
  readonly heads: Int32Array;
  readonly next: Int32Array;
  /** The result of `searchGrid`. */
  readonly found: Int32Array;
  /** The grid has 2 to this power cells a side. */
  sideBits = 0;
  /** Not 0, which V8 would store as an integer at first, and then compile every reader again. */
  cellsPerMetre = Number.NaN;
  /** Metres. A search is sure to find the cylinders that are no wider than this. */
  widest = Number.NaN;

  constructor(capacity: number) {
    this.cylinders = new Float64Array(capacity * CYLINDER);
    this.heads = new Int32Array(4 ** sideBitsFor(capacity));
    this.next = createField(Int32Array, capacity);
    this.found = createField(Int32Array, capacity);
  }
}

export const X = 0;
export const Z = 1;
export const RADIUS = 2;
export const LOW = 3;
export const HIGH = 4;
export const CYLINDER = 5;

/** Enough that most cells hold nobody from the far side of the wrap. */
const LEAST_CELLS_EACH = 4;

function sideBitsFor(count: number): number {
  return (33 - Math.clz32(LEAST_CELLS_EACH * count)) >> 1;
}

/** Empties the grid, for about `count` entities. Set `cellsPerMetre` and `widest` before filling it. */
export function clearGrid(grid: Grid, count: number): void {
  grid.sideBits = sideBitsFor(count);
  grid.heads.fill(0, 0, 1 << (2 * grid.sideBits));
}

export function readCylinder({ cylinders }: Grid, eid: number, cylinder: Cylinder): void {
  const at = eid * CYLINDER;
  cylinder.x = cylinders[at + X];
  cylinder.z = cylinders[at + Z];
  cylinder.radius = cylinders[at + RADIUS];
  cylinder.low = cylinders[at + LOW];
  cylinder.high = cylinders[at + HIGH];
}

/** Files an entity under the cylinder that it has in `cylinders`. */
export function addToGrid({ cylinders, heads, next, sideBits, cellsPerMetre }: Grid, eid: number): void {
  const wrap = (1 << sideBits) - 1;
  const column = Math.floor(cylinders[eid * CYLINDER + X] * cellsPerMetre) & wrap;
  const row = Math.floor(cylinders[eid * CYLINDER + Z] * cellsPerMetre) & wrap;
  const cell = (row << sideBits) | column;
  next[eid] = heads[cell];
  heads[cell] = eid;
}

/** Lists in `grid.found`, in no particular order, the entities whose cylinders overlap this one. Returns how many. */
export function searchGrid(grid: Grid, { x, z, radius, low, high }: Cylinder): number {
  const { cylinders, heads, next, found, sideBits, cellsPerMetre } = grid;
  const wrap = (1 << sideBits) - 1;
  const range = radius + grid.widest;
  const firstColumn = Math.floor((x - range) * cellsPerMetre);
  const firstRow = Math.floor((z - range) * cellsPerMetre);
  const moreColumns = Math.min(Math.floor((x + range) * cellsPerMetre) - firstColumn, wrap) | 0;
  const moreRows = Math.min(Math.floor((z + range) * cellsPerMetre) - firstRow, wrap) | 0;
  const leftColumn = firstColumn & wrap;
  const topRow = firstRow & wrap;
  let count = 0;
  for (let row = topRow; row <= topRow + moreRows; row++) {
    for (let column = leftColumn; column <= leftColumn + moreColumns; column++) {
      for (let eid = heads[((row & wrap) << sideBits) | (column & wrap)]; eid !== 0; eid = next[eid]) {
        const at = eid * CYLINDER;
        const wayX = cylinders[at + X] - x;
        const wayZ = cylinders[at + Z] - z;
        const reach = cylinders[at + RADIUS] + radius;
        if (wayX * wayX + wayZ * wayZ < reach * reach && cylinders[at + LOW] < high && cylinders[at + HIGH] > low) {
          found[count++] = eid;
        }
      }
    }
  }
  return count;
}
