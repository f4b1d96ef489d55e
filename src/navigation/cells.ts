import { findFloor } from '../../levels/floor.js';
import type { Vector } from '../../levels/mesh.js';
import { Hit, NO_TRIANGLE, Probe, resetHit } from '../../levels/probe.js';
import { sweepLevel } from '../../levels/sweep.js';
import { ROOT } from '../../levels/tree.js';
import { cos, sin } from '../../levels/trig.js';
import { SKIN } from '../../systems/body/body.js';
import { type NavMesh, NO_CELL } from './navMesh.js';

/** The mesh stops short of walls. This many radii from a character, it is still on the same side of them. */
const BESIDE = 1.2;
/** From a nook it is looked for in this many directions, up to this many radii away. */
const DIRECTIONS = 12;
const FURTHEST = 8;
/** How far above and below the soles the mesh may lie, in heights. */
const ABOVE = 0.3;
const BELOW = 0.6;

class MeshPoint extends Hit {
  /** It was found by looking round, so the way to it comes first. */
  isFar = false;
  isMissing = false;
}

/** After `findCell`: the point of the mesh that it found. */
export const onMesh = new MeshPoint();
const probe = new Probe();
const sight = new Probe();
const obstacle = new Hit();

/** The cell under or beside a point, or else the nearest that one can walk straight to, or else `NO_CELL`. */
export function findCell(navMesh: NavMesh, point: Vector): number {
  const { ground, radius, height } = navMesh;
  probe.x = point.x;
  probe.z = point.z;
  probe.high = point.y + ABOVE * height;
  probe.low = point.y - BELOW * height;
  onMesh.isFar = onMesh.isMissing = false;
  for (let step = 0; step <= 3; step++) {
    probe.radius = (BESIDE * radius * step) / 3;
    if (touchesMesh(navMesh)) return ground.surfaces[onMesh.triangle];
  }
  onMesh.isFar = lookRound(navMesh, point);
  onMesh.isMissing = !onMesh.isFar;
  return onMesh.isFar ? ground.surfaces[onMesh.triangle] : NO_CELL;
}

function touchesMesh({ ground }: NavMesh): boolean {
  resetHit(onMesh, Number.POSITIVE_INFINITY);
  findFloor(ground, ROOT, probe, onMesh);
  return onMesh.triangle !== NO_TRIANGLE;
}

function lookRound(navMesh: NavMesh, point: Vector): boolean {
  const { level, radius } = navMesh;
  probe.radius = FURTHEST * radius;
  if (!touchesMesh(navMesh)) return false;
  probe.radius = radius / 2;
  sight.x = point.x;
  sight.z = point.z;
  sight.low = sight.high = probe.high + radius / 2;
  sight.radius = radius + SKIN;
  for (let radii = 2; radii <= FURTHEST; radii++) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      probe.x = point.x + radii * radius * cos((2 * Math.PI * direction) / DIRECTIONS);
      probe.z = point.z + radii * radius * sin((2 * Math.PI * direction) / DIRECTIONS);
      if (!touchesMesh(navMesh)) continue;
      sight.moveX = onMesh.x - point.x;
      sight.moveZ = onMesh.z - point.z;
      resetHit(obstacle, 1);
      sweepLevel(level, ROOT, sight, obstacle);
      if (obstacle.triangle === NO_TRIANGLE) return true;
    }
  }
  return false;
}

/** The edge that follows one in its cell. It starts where that one ends. */
export function nextEdge({ firstEdge }: NavMesh, cell: number, edge: number): number {
  return edge + 1 < firstEdge[cell + 1] ? edge + 1 : firstEdge[cell];
}

export function areJoined({ islands }: NavMesh, a: number, b: number): boolean {
  return a !== NO_CELL && b !== NO_CELL && islands[a] === islands[b];
}
