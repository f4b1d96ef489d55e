import { measureTriangle, recordSeparation, Separation, separation, spine } from './distance.js';
import type { Level } from './level.js';
import { type Hit, type Probe, signOf } from './probe.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, SKIP, subtreeEnd } from './tree.js';

/** Metres. A gap this small is contact. */
export const CONTACT = 1e-5;
/** Metres. A move that closes in by less than this is parallel: the rest is rounding. */
export const PARALLEL = 1e-8;
/** Metres. A gap this small is none. */
const ROUNDING = 1e-12;
/** Conservative advancement needs one round for a face and two or three for an edge. Only a graze needs more. */
const ADVANCE_ROUNDS = 24;
/** Metres. A probe no deeper than this in a plane slides along it without feeling the seams. */
const SHALLOW = 6e-4;

/**
 * A plane with what `sweepTriangle` or `mayReachNode` last tested wholly behind it: its normal, and its distance from the
 * spine before the move. While the probe keeps clear of it, that needs no new test.
 */
export const divide = new Separation();

/**
 * Finds the first triangle under `root` that the probe meets on its move. `hit.rank` is the share of the move, so start
 * it at 1. A probe that starts in contact and moves deeper gets its negative gap instead; moving out is free.
 */
export function sweepLevel(level: Level, root: number, probe: Probe, hit: Hit): void {
  const { boxes, links } = level.tree;
  for (let node = root, end = subtreeEnd(links, root); node < end; ) {
    const isNear = mayReachNode(boxes, node, probe, hit);
    if (isNear && links[node + ITEM] !== BRANCH) sweepTriangle(level, links[node + ITEM], probe, hit);
    node = isNear ? node + NODE : links[node + SKIP];
  }
}

/** One round of advancement against a node's box. The best hit so far shortens the search, which tames dense meshes. */
export function mayReachNode(boxes: Float32Array, node: number, probe: Probe, hit: Hit): boolean {
  const { x, z, low, high } = probe;
  const wayX = x - Math.max(boxes[node + MIN_X], Math.min(boxes[node + MAX_X], x));
  const wayY = Math.max(low - boxes[node + MAX_Y], 0) + Math.min(high - boxes[node + MIN_Y], 0);
  const wayZ = z - Math.max(boxes[node + MIN_Z], Math.min(boxes[node + MAX_Z], z));
  const distance = Math.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ);
  const approach = Math.max(0, -(wayX * probe.moveX + wayY * probe.moveY + wayZ * probe.moveZ));
  if ((distance - probe.radius - 2 * CONTACT) * distance <= approach * Math.max(hit.rank, 0)) return true;
  const perMetre = 1 / distance;
  divide.normalX = wayX * perMetre;
  divide.normalY = wayY * perMetre;
  divide.normalZ = wayZ * perMetre;
  divide.distance = distance;
  return false;
}

/**
 * Conservative advancement. The distance to a triangle is convex in time, so the moment at which its tangent reaches
 * zero is never too late, and once the probe stops closing in it never will again.
 */
export function sweepTriangle(level: Level, triangle: number, probe: Probe, hit: Hit): void {
  const { positions, normals } = level;
  const { x, z, low, high, radius, moveX, moveY, moveZ } = probe;
  const latest = Math.max(hit.rank, 0);
  let time = 0;

  // The triangle's plane is cheaper to measure, and settles most cases.
  const corner = 3 * level.indices[3 * triangle];
  const faceX = normals[3 * triangle];
  const faceY = normals[3 * triangle + 1];
  const faceZ = normals[3 * triangle + 2];
  const halfSpine = (high - low) / 2;
  const middleSide =
    faceX * (x - positions[corner]) +
    faceY * (low + halfSpine - positions[corner + 1]) +
    faceZ * (z - positions[corner + 2]);
  const planeDistance = Math.abs(middleSide) - Math.abs(faceY) * halfSpine;
  if (planeDistance > Math.max(radius - SHALLOW, 0)) {
    const side = signOf(middleSide < 0);
    divide.normalX = side * faceX;
    divide.normalY = side * faceY;
    divide.normalZ = side * faceZ;
    divide.distance = planeDistance;
    const closing = -side * (faceX * moveX + faceY * moveY + faceZ * moveZ);
    if (closing <= PARALLEL) return;
    time = Math.max(0, (planeDistance - radius) / closing);
  }

  for (let round = 1; time <= latest; round++) {
    spine.x = x + moveX * time;
    spine.z = z + moveZ * time;
    spine.low = low + moveY * time;
    spine.high = high + moveY * time;
    measureTriangle(level, triangle);
    const { normalX, normalY, normalZ, distance } = separation;
    const gap = distance - radius;
    const closing = -(normalX * moveX + normalY * moveY + normalZ * moveZ);
    divide.normalX = normalX;
    divide.normalY = normalY;
    divide.normalZ = normalZ;
    // A spine that touches the triangle has no plane between them.
    divide.distance = distance > CONTACT ? distance + closing * time : Number.NEGATIVE_INFINITY;
    if (closing <= PARALLEL) return;
    const rank = time === 0 && gap < 0 ? gap : gap < ROUNDING ? time : time + gap / closing;
    // The gap bends away from its tangent by no more than a point's would, so a short step needs no second look.
    const acrossSquared = (rank - time) * (rank - time) * (moveX * moveX + moveY * moveY + moveZ * moveZ) - gap * gap;
    if (gap < CONTACT || acrossSquared < 2 * radius * CONTACT || round === ADVANCE_ROUNDS) {
      if (rank > hit.rank || (rank === hit.rank && triangle > hit.triangle)) return;
      hit.rank = rank;
      recordSeparation(level, triangle, hit);
      return;
    }
    time = rank;
  }
}
