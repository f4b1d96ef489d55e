import { measureTriangle, recordSeparation, separation, spine } from './distance.js';
import type { Level } from './level.js';
import { beats, beyond, type Hit, type Probe, spanBeyond } from './probe.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, type Roots, SKIP } from './tree.js';

/** Metres. A gap this small is contact. */
export const CONTACT = 1e-5;
/** Metres. A move that closes in by less than this is parallel: the rest is rounding. */
export const PARALLEL = 1e-8;
/** Conservative advancement needs one round for a face and two or three for an edge. Only a graze needs more. */
export const ADVANCE_ROUNDS = 24;
/** Metres. A probe no deeper than this in a plane slides along it without feeling the seams. */
const SHALLOW = 1e-3;

/**
 * Finds the first triangle that the probe meets on its move. `hit.rank` is the fraction of the move, so start it at 1.
 * A probe that starts in contact and moves deeper gets its negative gap instead; moving out is free.
 */
export function sweepLevel(level: Level, roots: Roots, probe: Probe, hit: Hit): void {
  const { boxes, links } = level.tree;
  const { x, z, low, high, moveX, moveY, moveZ } = probe;
  const reach = probe.radius + 2 * CONTACT;
  const minX = x + Math.min(moveX, 0) - reach;
  const maxX = x + Math.max(moveX, 0) + reach;
  const minY = low + Math.min(moveY, 0) - reach;
  const maxY = high + Math.max(moveY, 0) + reach;
  const minZ = z + Math.min(moveZ, 0) - reach;
  const maxZ = z + Math.max(moveZ, 0) + reach;

  for (let root = roots.first; root < roots.end; root++) {
    let node = roots.nodes[root];
    const end = links[node + SKIP];
    while (node < end) {
      let isNear =
        boxes[node + MIN_X] <= maxX &&
        boxes[node + MAX_X] >= minX &&
        boxes[node + MIN_Z] <= maxZ &&
        boxes[node + MAX_Z] >= minZ &&
        boxes[node + MAX_Y] >= minY &&
        boxes[node + MIN_Y] <= maxY;
      if (isNear) {
        // One round of advancement against the box. The best hit so far shortens the search, which tames dense meshes.
        const wayX = beyond(x, boxes[node + MIN_X], boxes[node + MAX_X]);
        const wayY = spanBeyond(low, high, boxes[node + MIN_Y], boxes[node + MAX_Y]);
        const wayZ = beyond(z, boxes[node + MIN_Z], boxes[node + MAX_Z]);
        const distance = Math.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ);
        const approach = Math.max(0, -(wayX * moveX + wayY * moveY + wayZ * moveZ));
        isNear = (distance - reach) * distance <= approach * Math.max(hit.rank, 0);
      }
      if (isNear && links[node + ITEM] !== BRANCH) sweepTriangle(level, links[node + ITEM], probe, hit);
      node = isNear ? node + NODE : links[node + SKIP];
    }
  }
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
  const planeGap = Math.abs(middleSide) - Math.abs(faceY) * halfSpine - radius;
  if (planeGap > -Math.min(SHALLOW, radius)) {
    const closing = (faceX * moveX + faceY * moveY + faceZ * moveZ) * (middleSide < 0 ? 1 : -1);
    if (closing <= PARALLEL) return;
    time = Math.max(0, planeGap / closing);
  }

  for (let round = 1; time <= latest; round++) {
    spine.x = x + moveX * time;
    spine.z = z + moveZ * time;
    spine.low = low + moveY * time;
    spine.high = high + moveY * time;
    measureTriangle(level, triangle);
    const gap = separation.distance - radius;
    const closing = -(separation.normalX * moveX + separation.normalY * moveY + separation.normalZ * moveZ);
    if (closing <= PARALLEL) return;
    const rank = time === 0 && gap < 0 ? gap : time + Math.max(gap, 0) / closing;
    if (gap < CONTACT || round === ADVANCE_ROUNDS) {
      if (!beats(rank, triangle, hit)) return;
      hit.rank = rank;
      recordSeparation(level, triangle, hit);
      return;
    }
    time = rank;
  }
}
