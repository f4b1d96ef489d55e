import { findFloor } from '../../levels/floor.js';
import type { Vector } from '../../levels/mesh.js';
import { Hit, NO_TRIANGLE, Probe, resetHit } from '../../levels/probe.js';
import { ROOT } from '../../levels/tree.js';
import { type NavMesh, NO_CELL } from './navMesh.js';

/** How far beside a point to look for the mesh, in radii: it stops short of walls. Small steps find the nearest cell. */
const REACHES = [0, 0.5, 1, 1.5, 2, 3, 4];
/** How far above and below the soles the mesh may lie, in heights. */
const ABOVE = 0.3;
const BELOW = 0.6;

const probe = new Probe();
/** After `findCell`: the point of the mesh that it found. */
export const onMesh = new Hit();

/** The cell under a point, or else the nearest within a few radii, or else `NO_CELL`. */
export function findCell({ ground, radius, height }: NavMesh, point: Vector): number {
  probe.x = point.x;
  probe.z = point.z;
  probe.high = point.y + ABOVE * height;
  probe.low = point.y - BELOW * height;
  resetHit(onMesh, Number.POSITIVE_INFINITY);
  for (let index = 0; index < REACHES.length; index++) {
    probe.radius = REACHES[index] * radius;
    findFloor(ground, ROOT, probe, onMesh);
    if (onMesh.triangle !== NO_TRIANGLE) return ground.surfaces[onMesh.triangle];
  }
  return NO_CELL;
}

/** The edge that follows one in its cell. It starts where that one ends. */
export function nextEdge({ firstEdge }: NavMesh, cell: number, edge: number): number {
  return edge + 1 < firstEdge[cell + 1] ? edge + 1 : firstEdge[cell];
}

export function areJoined({ islands }: NavMesh, a: number, b: number): boolean {
  return a !== NO_CELL && b !== NO_CELL && islands[a] === islands[b];
}
