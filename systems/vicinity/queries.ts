import { tryFloors } from '../../levels/floor.js';
import type { Level } from '../../levels/level.js';
import { findDeepest } from '../../levels/nearest.js';
import type { Hit, Probe } from '../../levels/probe.js';
import { CONTACT, divide, mayReachNode, sweepLevel, sweepTriangle } from '../../levels/sweep.js';
import { BRANCH, ITEM } from '../../levels/tree.js';
import { current } from '../state/current.js';
import { overlapsFootprint, packFootprint } from './footprint.js';
import { FLOOR, Floor, HEADER, Header, SLOT, WALL, Wall } from './slots.js';

// The level's queries again, starting from an owner's slot. Each returns false, having done nothing, if the slot is not
// for this stamp or does not cover the probe.

/** Metres: covers contact, and the rounding of a plane to Float32, per metre of radius and one more. */
const PLANE_MARGIN = 4 * CONTACT;

/** The share of its radius by which a probe may go on up or down, after a sweep that reports leeway. */
export const LEEWAY = 0.25;

/** What `sweepVicinity` found beside the hit. */
export const lastSweep = { hasLeeway: false };

/** The floors whose footprints a query touches. */
const candidates = new Int32Array(SLOT / FLOOR);

/**
 * `sweepLevel`. A wall is skipped while the probe stays clear of the plane that was last found between them, and
 * sliding along that plane uses none of it up. So a tick seldom looks at more than the triangle that it presses on.
 */
export function sweepVicinity(owner: number, stamp: number, level: Level, probe: Probe, hit: Hit): boolean {
  const { floats, words } = current.characters.internal.vicinity;
  const slot = owner * SLOT;
  if (!coversSpheres(slot, stamp, probe)) return false;
  const { moveX, moveY, moveZ, radius } = probe;
  const halfSpine = (probe.high - probe.low) / 2;
  const x = probe.x - floats[slot + Header.CentreX];
  const y = probe.low + halfSpine - floats[slot + Header.WallsLow];
  const z = probe.z - floats[slot + Header.CentreZ];
  const reach = radius + PLANE_MARGIN * (1 + radius);
  const leeway = LEEWAY * radius;
  let nearest = Number.POSITIVE_INFINITY;
  for (let wall = words[slot + Header.FloorsEnd], end = words[slot + Header.WallsEnd]; wall < end; wall += WALL) {
    let normalX = floats[wall + Wall.NormalX];
    let normalY = floats[wall + Wall.NormalY];
    let normalZ = floats[wall + Wall.NormalZ];
    const before = normalX * x + normalY * y + normalZ * z - Math.abs(normalY) * halfSpine - floats[wall + Wall.Offset];
    let after = before + normalX * moveX + normalY * moveY + normalZ * moveZ;
    if (!(Math.min(before, after) > reach)) {
      sweepWall(level, words[wall + Wall.Node], probe, hit);
      floats[wall + Wall.NormalX] = normalX = divide.normalX;
      floats[wall + Wall.NormalY] = normalY = divide.normalY;
      floats[wall + Wall.NormalZ] = normalZ = divide.normalZ;
      floats[wall + Wall.Offset] =
        normalX * x + normalY * y + normalZ * z - Math.abs(normalY) * halfSpine - divide.distance;
      after = divide.distance + normalX * moveX + normalY * moveY + normalZ * moveZ;
    }
    nearest = Math.min(nearest, after - Math.abs(normalY) * leeway);
  }
  lastSweep.hasLeeway = nearest > reach;
  return true;
}

/** Sweeps against a subtree, and leaves in `divide` a plane that has it behind. */
function sweepWall(level: Level, node: number, probe: Probe, hit: Hit): void {
  const { boxes, links } = level.tree;
  if (!mayReachNode(boxes, node, probe, hit)) return;
  if (links[node + ITEM] !== BRANCH) sweepTriangle(level, links[node + ITEM], probe, hit);
  else {
    sweepLevel(level, node, probe, hit);
    divide.distance = Number.NEGATIVE_INFINITY;
  }
}

/** `findDeepest`. */
export function findDeepestInVicinity(owner: number, stamp: number, level: Level, probe: Probe, hit: Hit): boolean {
  const { words } = current.characters.internal.vicinity;
  const slot = owner * SLOT;
  if (!coversSpheres(slot, stamp, probe)) return false;
  for (let wall = words[slot + Header.FloorsEnd]; wall < words[slot + Header.WallsEnd]; wall += WALL) {
    findDeepest(level, words[wall + Wall.Node], probe, hit);
  }
  return true;
}

/** Whether a slot is for this stamp, and holds every wall that the probe may touch. */
export function coversSpheres(slot: number, stamp: number, probe: Probe): boolean {
  const { floats, words } = current.characters.internal.vicinity;
  const { moveX, moveY, moveZ } = probe;
  const reach = probe.radius + 2 * CONTACT;
  return (
    words[slot + Header.Stamp] === stamp &&
    Math.abs(probe.x + moveX / 2 - floats[slot + Header.CentreX]) + Math.abs(moveX / 2) + reach <
      floats[slot + Header.HalfX] &&
    Math.abs(probe.z + moveZ / 2 - floats[slot + Header.CentreZ]) + Math.abs(moveZ / 2) + reach <
      floats[slot + Header.HalfZ] &&
    probe.low + Math.min(moveY, 0) - reach * (1 + LEEWAY) > floats[slot + Header.WallsLow] &&
    probe.high + Math.max(moveY, 0) + reach * (1 + LEEWAY) < floats[slot + Header.WallsHigh]
  );
}

/** Whether a slot lists any wall. */
export function hasWalls(owner: number): boolean {
  const { words } = current.characters.internal.vicinity;
  return words[owner * SLOT + Header.WallsEnd] > words[owner * SLOT + Header.FloorsEnd];
}

/** `findFloor`. */
export function findFloorInVicinity(owner: number, stamp: number, level: Level, probe: Probe, hit: Hit): boolean {
  const { floats, words } = current.characters.internal.vicinity;
  const slot = owner * SLOT;
  const { radius } = probe;
  const x = probe.x - floats[slot + Header.CentreX];
  const z = probe.z - floats[slot + Header.CentreZ];
  const halfX = floats[slot + Header.HalfX] - floats[slot + Header.Inset];
  const halfZ = floats[slot + Header.HalfZ] - floats[slot + Header.Inset];
  const isCovered =
    words[slot + Header.Stamp] === stamp &&
    Math.abs(x) + radius < halfX &&
    Math.abs(z) + radius < halfZ &&
    probe.low > floats[slot + Header.FloorsLow] &&
    probe.high < floats[slot + Header.FloorsHigh];
  if (!isCovered) return false;

  const cellsPerMetre = floats[slot + Header.CellsPerMetre];
  const query = packFootprint(
    ((x + halfX + radius) * cellsPerMetre) | 0,
    ((z + halfZ + radius) * cellsPerMetre) | 0,
    ((x + halfX - radius) * cellsPerMetre) | 0,
    ((z + halfZ - radius) * cellsPerMetre) | 0,
  );
  // Listed first, without a branch: which footprints are touched cannot be foreseen.
  let count = 0;
  for (let floor = slot + HEADER, end = words[slot + Header.FloorsEnd]; floor < end; floor += FLOOR) {
    candidates[count] = words[floor + Floor.Item];
    count += +overlapsFootprint(query, words[floor + Floor.Footprint]);
  }
  if (count > 0) tryFloors(level, candidates, 0, count, probe, hit);
  words[slot + Header.LastFloor] = Math.max(hit.triangle, 0);
  return true;
}
