import type { Level } from '../../levels/level.js';
import type { Vector } from '../../levels/mesh.js';
import { Pose } from '../../levels/pose.js';
import { Point } from '../../levels/probe.js';
import { piecesOf } from '../../systems/state/pieces.js';
import { listRoster } from '../../systems/state/roster.js';
import type { Characters } from '../../systems/world.js';

/** A box, in metres. A side that is left out is open. */
export interface Bounds {
  min?: Partial<Vector>;
  max?: Partial<Vector>;
}

/** Which triangles count as floor. */
export interface FloorFilter {
  min: Vector;
  max: Vector;
  /** The least upward part of a face's normal. */
  minUp: number;
  surfaces: ReadonlySet<number> | undefined;
}

/** The triangles to spawn on, to be drawn from by their area as seen from above. */
export interface Floors {
  count: number;
  /** Per triangle and axis: the first corner, and the edges from it to the second and to the third. */
  corners: Float64Array;
  /** Square metres, up to and including each triangle. */
  areas: Float64Array;
}

export const AXES = ['x', 'y', 'z'] as const;
const triangle = /* @__PURE__ */ Array.from({ length: 3 }, () => new Point());

/** Lists the floors of the base level and of every solid, cut to the filter's box. */
export function listFloors({ level, internal }: Characters, filter: FloorFilter): Floors {
  const floors: Floors = { count: 0, corners: new Float64Array(9), areas: new Float64Array(1) };
  addFloors(floors, level, new Pose(), filter);
  for (const solid of listRoster(internal.solidRoster)) {
    const piece = piecesOf(internal).byEntity[solid];
    if (piece) addFloors(floors, piece.shape, piece.pose, filter);
  }
  return floors;
}

function addFloors(floors: Floors, level: Level, pose: Pose, { min, max, minUp, surfaces }: FloorFilter): void {
  const { positions, indices, normals } = level;
  for (let at = 0; at < indices.length; at += 3) {
    if (Math.abs(normals[at + 1]) < minUp || surfaces?.has(level.surfaces[at / 3]) === false) continue;
    let isWithin = true;
    for (let index = 0; index < 3; index++) {
      const vertex = 3 * indices[at + index];
      const x = pose.x + pose.cos * positions[vertex] + pose.sin * positions[vertex + 2];
      const y = pose.y + positions[vertex + 1];
      const z = pose.z - pose.sin * positions[vertex] + pose.cos * positions[vertex + 2];
      triangle[index].x = x;
      triangle[index].y = y;
      triangle[index].z = z;
      isWithin &&= x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
    }
    let polygon = triangle;
    if (!isWithin) for (const axis of AXES) polygon = clip(clip(polygon, axis, min[axis], 1), axis, max[axis], -1);
    for (let last = 2; last < polygon.length; last++) addTriangle(floors, polygon[0], polygon[last - 1], polygon[last]);
  }
}

/** The part of a convex polygon that lies above (`side` 1) or below (-1) a limit on one axis. */
function clip(polygon: Point[], axis: keyof Point, limit: number, side: number): Point[] {
  if (polygon.length === 0 || !Number.isFinite(limit)) return polygon;
  const kept: Point[] = [];
  for (const [index, from] of polygon.entries()) {
    const to = polygon[(index + 1) % polygon.length];
    const fromDepth = side * (from[axis] - limit);
    const toDepth = side * (to[axis] - limit);
    if (fromDepth >= 0) kept.push(from);
    if (fromDepth * toDepth >= 0) continue;
    const crossing = new Point();
    for (const each of AXES)
      crossing[each] = from[each] + ((to[each] - from[each]) * fromDepth) / (fromDepth - toDepth);
    kept.push(crossing);
  }
  return kept;
}

function addTriangle(floors: Floors, a: Point, b: Point, c: Point): void {
  if (floors.count === floors.areas.length) {
    floors.corners = double(floors.corners);
    floors.areas = double(floors.areas);
  }
  const { corners, areas } = floors;
  const index = floors.count++;
  const at = 9 * index;
  corners[at] = a.x;
  corners[at + 1] = b.x - a.x;
  corners[at + 2] = c.x - a.x;
  corners[at + 3] = a.y;
  corners[at + 4] = b.y - a.y;
  corners[at + 5] = c.y - a.y;
  corners[at + 6] = a.z;
  corners[at + 7] = b.z - a.z;
  corners[at + 8] = c.z - a.z;
  const area = Math.abs(corners[at + 1] * corners[at + 8] - corners[at + 7] * corners[at + 2]) / 2;
  areas[index] = index > 0 ? areas[index - 1] + area : area;
}

function double(values: Float64Array): Float64Array {
  const longer = new Float64Array(2 * values.length);
  longer.set(values);
  return longer;
}

/** Writes a random point of the floors to `point`. There must be at least one floor. */
export function drawPoint({ count, corners, areas }: Floors, random: () => number, point: Vector): void {
  const area = random() * areas[count - 1];
  let first = 0;
  for (let last = count - 1; first < last; ) {
    const middle = (first + last) >> 1;
    if (areas[middle] > area) last = middle;
    else first = middle + 1;
  }
  const at = 9 * first;
  const spread = Math.sqrt(random());
  const toC = spread * random();
  const toB = spread - toC;
  point.x = corners[at] + toB * corners[at + 1] + toC * corners[at + 2];
  point.y = corners[at + 3] + toB * corners[at + 4] + toC * corners[at + 5];
  point.z = corners[at + 6] + toB * corners[at + 7] + toC * corners[at + 8];
}
