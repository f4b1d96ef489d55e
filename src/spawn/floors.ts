import type { Level } from '../../levels/level.js';
import type { Vector } from '../../levels/mesh.js';
import { Pose } from '../../levels/pose.js';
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
  /** x, y, z of three corners per triangle. */
  corners: number[];
  /** Square metres, up to and including each triangle. */
  areas: number[];
}

type Corner = [x: number, y: number, z: number];
const AXES = ['x', 'y', 'z'] as const;

/** Lists the floors of the base level and of every solid, cut to the filter's box. */
export function listFloors({ level, internal }: Characters, filter: FloorFilter): Floors {
  const floors: Floors = { corners: [], areas: [] };
  addFloors(floors, level, new Pose(), filter);
  for (const solid of listRoster(internal.pieces.roster)) {
    const piece = internal.pieces.byEntity[solid];
    if (piece) addFloors(floors, piece.shape, piece.pose, filter);
  }
  return floors;
}

function addFloors(floors: Floors, level: Level, pose: Pose, { min, max, minUp, surfaces }: FloorFilter): void {
  const { positions, indices, normals } = level;
  const cornerAt = (index: number): Corner => {
    const at = 3 * indices[index];
    const x = positions[at];
    const z = positions[at + 2];
    return [pose.x + pose.cos * x + pose.sin * z, pose.y + positions[at + 1], pose.z - pose.sin * x + pose.cos * z];
  };
  for (let at = 0; at < indices.length; at += 3) {
    if (Math.abs(normals[at + 1]) < minUp || surfaces?.has(level.surfaces[at / 3]) === false) continue;
    let polygon = [cornerAt(at), cornerAt(at + 1), cornerAt(at + 2)];
    for (let axis = 0; axis < 3; axis++) {
      if (min[AXES[axis]] > Number.NEGATIVE_INFINITY) polygon = clip(polygon, axis, min[AXES[axis]], 1);
      if (max[AXES[axis]] < Number.POSITIVE_INFINITY) polygon = clip(polygon, axis, max[AXES[axis]], -1);
    }
    for (let last = 2; last < polygon.length; last++) addTriangle(floors, polygon[0], polygon[last - 1], polygon[last]);
  }
}

/** The part of a convex polygon that lies above (`side` 1) or below (-1) a limit on one axis. */
function clip(polygon: Corner[], axis: number, limit: number, side: number): Corner[] {
  const kept: Corner[] = [];
  polygon.forEach((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    const fromDepth = side * (from[axis] - limit);
    const toDepth = side * (to[axis] - limit);
    if (fromDepth >= 0) kept.push(from);
    const share = fromDepth / (fromDepth - toDepth);
    if (fromDepth * toDepth < 0) kept.push(from.map((value, at) => value + share * (to[at] - value)) as Corner);
  });
  return kept;
}

function addTriangle({ corners, areas }: Floors, a: Corner, b: Corner, c: Corner): void {
  const area = Math.abs((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) / 2;
  corners.push(a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]);
  areas.push((areas.at(-1) ?? 0) + area);
}

/** Writes a random point of the floors to `point`. There must be at least one floor. */
export function drawPoint({ corners, areas }: Floors, random: () => number, point: Vector): void {
  const area = random() * areas[areas.length - 1];
  let first = 0;
  for (let last = areas.length - 1; first < last; ) {
    const middle = (first + last) >> 1;
    if (areas[middle] > area) last = middle;
    else first = middle + 1;
  }
  const at = 9 * first;
  const spread = Math.sqrt(random());
  const toC = spread * random();
  const toB = spread - toC;
  point.x = corners[at] + toB * (corners[at + 3] - corners[at]) + toC * (corners[at + 6] - corners[at]);
  point.y = corners[at + 1] + toB * (corners[at + 4] - corners[at + 1]) + toC * (corners[at + 7] - corners[at + 1]);
  point.z = corners[at + 2] + toB * (corners[at + 5] - corners[at + 2]) + toC * (corners[at + 8] - corners[at + 2]);
}
