// A flat cut through a hilly level would bury one side and show the roofs of the other. So the plan is cut at a fixed
// height above a datum: the floor that the selected character stands on, followed outward over a coarse grid.
import { findFloor } from '../../../levels/floor.js';
import type { Level } from '../../../levels/level.js';
import type { Vector } from '../../../levels/mesh.js';
import { Hit, NO_TRIANGLE, Probe, resetHit } from '../../../levels/probe.js';
import { MIN_X, MIN_Z, ROOT } from '../../../levels/tree.js';
import { sizeOf } from './pieces.js';

/** Lengths are in metres. */
export interface Storey {
  /** The place that it was traced from. */
  readonly start: Vector;
  /** From the datum up to the cut. */
  readonly cutHeight: number;
  /** The grid: where its first point is, the spacing, and the datum at each point. */
  readonly minX: number;
  readonly minZ: number;
  readonly cell: number;
  readonly columns: number;
  readonly rows: number;
  readonly datum: Float64Array;
}

const MOST_CELLS_ACROSS = 112;
/** Metres. */
const LEAST_CELL = 0.75;
/** Metres: the most that the datum changes from one point to the next, so that it never hops onto a roof. */
const MOST_RISE = 1.2;
/** Metres of height that count as equally near to the start. */
const BAND = 0.25;
const POINTS_PER_SLICE = 128;
/** The upward part of the normal of a 60° slope. */
const FLOOR_MIN_UP = 0.5;

const probe = new Probe();
const hit = new Hit();

/** The height of the highest floor from `high` down to `low`, if there is one. */
export function findFloorHeight(level: Level, x: number, z: number, high: number, low: number): number | undefined {
  probe.x = x;
  probe.z = z;
  probe.high = high;
  probe.low = low;
  probe.minUp = FLOOR_MIN_UP;
  resetHit(hit, Number.POSITIVE_INFINITY);
  findFloor(level, ROOT, probe, hit);
  return hit.triangle === NO_TRIANGLE ? undefined : hit.y;
}

export function createFlatStorey(start: Vector, cutHeight: number): Storey {
  return { start, cutHeight, minX: 0, minZ: 0, cell: 1, columns: 2, rows: 2, datum: new Float64Array(4).fill(start.y) };
}

/** Follows the floor outward from `start`. It pauses often, so that the work can be spread over frames. */
export function* traceStorey(level: Level, start: Vector, cutHeight: number): Generator<void, Storey> {
  const { boxes } = level.tree;
  if (boxes.length === 0) return createFlatStorey(start, cutHeight);
  const { x: width, z: depth } = sizeOf(level);
  const cell = Math.max(LEAST_CELL, Math.max(width, depth) / MOST_CELLS_ACROSS);
  const [columns, rows] = [width, depth].map((length) => Math.floor(length / cell) + 2);
  const datum = new Float64Array(columns * rows).fill(Number.NaN);
  const storey = { start, cutHeight, minX: boxes[MIN_X], minZ: boxes[MIN_Z], cell, columns, rows, datum };
  yield* flood(level, storey);
  return { ...storey, datum: dilate(storey) };
}

/**
 * Floor nearest in height to the start spreads first, so a storey claims its whole footprint before a stair can lead
 * to another. Points with no floor in reach go last, and keep their neighbour's height.
 */
function* flood(level: Level, storey: Storey): Generator<void, void> {
  const { start, minX, minZ, cell, columns, rows, datum } = storey;
  const rise = Math.min(cell, MOST_RISE);
  const first =
    clamp(Math.round((start.z - minZ) / cell), rows - 1) * columns +
    clamp(Math.round((start.x - minX) / cell), columns - 1);
  datum[first] = start.y;
  const bands: number[][] = [[first]];
  let band = 0;
  /** Pairs of a point and the height to give it. */
  const floorless: number[] = [];
  let nextFloorless = 0;

  const reach = (column: number, row: number, y: number): void => {
    const point = row * columns + column;
    if (column < 0 || column >= columns || row < 0 || row >= rows || !Number.isNaN(datum[point])) return;
    const [x, z] = [minX + column * cell, minZ + row * cell];
    const floor = findFloorHeight(level, x, z, y + BAND, y - rise) ?? findFloorHeight(level, x, z, y + rise, y);
    if (floor === undefined) return void floorless.push(point, y);
    datum[point] = floor;
    const itsBand = Math.floor(Math.abs(floor - start.y) / BAND);
    bands[itsBand] ??= [];
    bands[itsBand].push(point);
    band = Math.min(band, itsBand);
  };

  for (let visited = 1; ; visited++) {
    if (visited % POINTS_PER_SLICE === 0) yield;
    while (band < bands.length && !bands[band]?.length) band++;
    let point = bands[band]?.pop();
    if (point === undefined) {
      if (nextFloorless === floorless.length) return;
      point = floorless[nextFloorless++];
      const y = floorless[nextFloorless++];
      if (!Number.isNaN(datum[point])) continue;
      datum[point] = y;
    }
    const column = point % columns;
    const row = (point - column) / columns;
    reach(column - 1, row, datum[point]);
    reach(column + 1, row, datum[point]);
    reach(column, row - 1, datum[point]);
    reach(column, row + 1, datum[point]);
  }
}

/** Raises each point to its highest neighbour, or the cut would dip through the floor at the edge of a drop. */
function dilate({ columns, rows, datum }: Storey): Float64Array {
  const widen = (heights: Float64Array, stride: number, length: number): Float64Array => {
    const wider = heights.slice();
    for (let point = 0; point < heights.length; point++) {
      const along = Math.floor(point / stride) % length;
      if (along > 0) wider[point] = Math.max(wider[point], heights[point - stride]);
      if (along < length - 1) wider[point] = Math.max(wider[point], heights[point + stride]);
    }
    return wider;
  };
  return widen(widen(datum, 1, columns), columns, rows);
}

function clamp(value: number, most: number): number {
  return value > 0 ? Math.min(value, most) : 0;
}

/** The height of the storey's floor at a place, in metres. */
export function datumAt({ minX, minZ, cell, columns, rows, datum }: Storey, x: number, z: number): number {
  const across = clamp((x - minX) / cell, columns - 1.001);
  const down = clamp((z - minZ) / cell, rows - 1.001);
  const column = across | 0;
  const row = down | 0;
  const point = row * columns + column;
  const near = datum[point] + (across - column) * (datum[point + 1] - datum[point]);
  const far = datum[point + columns] + (across - column) * (datum[point + columns + 1] - datum[point + columns]);
  return near + (down - row) * (far - near);
}

/** A character this share of the cut's height from the datum has left the storey. */
const STRAY = 0.6;

/** Whether one who stands at `soles` needs a storey of its own. */
export function hasLeftStorey(storey: Storey, soles: Vector): boolean {
  const [here, atStart] = [soles, storey.start].map(({ x, y, z }) => y - datumAt(storey, x, z));
  // On a hill the coarse datum misses the start too, and tracing again would bring it no nearer.
  return Math.min(Math.abs(here), Math.abs(here - atStart)) > STRAY * storey.cutHeight;
}

/** Metres below the datum at which the storey underneath begins. */
const STOREY_BELOW = 2.2;

/** Whether something that stands at this point belongs on the plan. The nearest datum will do, and is quicker. */
export function isOnStorey(storey: Storey, x: number, y: number, z: number): boolean {
  const { minX, minZ, cell, columns, rows, datum } = storey;
  const column = clamp((x - minX) / cell + 0.5, columns - 1) | 0;
  const row = clamp((z - minZ) / cell + 0.5, rows - 1) | 0;
  const above = y - datum[row * columns + column];
  return above < storey.cutHeight && above > -STOREY_BELOW;
}
