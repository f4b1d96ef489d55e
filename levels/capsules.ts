import { type Hit, NO_TRIANGLE, type Probe } from './probe.js';
import { PARALLEL } from './sweep.js';

/** An upright capsule that stands still, and whose it is. */
export class Capsule {
  entity = 0;
  x = 0;
  z = 0;
  low = 0;
  high = 0;
  radius = 0;
}

/**
 * Like `sweepTriangle`, against the capsules from `first` up to `end`. A capsule wins a tie, and `hit.rank` must be finite.
 * Returns whether one is the new best find. Two upright capsules meet side to side, or else end to end, so this is a ray
 * against a cylinder and then against a sphere.
 */
export function sweepCapsules(capsules: Capsule[], first: number, end: number, probe: Probe, hit: Hit): boolean {
  const { x, z, low, high, radius, moveX, moveY, moveZ } = probe;
  const runSquared = moveX * moveX + moveZ * moveZ;
  let isFound = false;
  for (let index = first; index < end; index++) {
    const capsule = capsules[index];
    const reach = radius + capsule.radius;
    const wayX = x - capsule.x;
    const wayZ = z - capsule.z;
    const outside = wayX * wayX + wayZ * wayZ - reach * reach;
    const approach = -(wayX * moveX + wayZ * moveZ);
    // Even at its first rate the gap would not close in time.
    if (outside > 2 * Math.max(approach, 0) * Math.max(hit.rank, 0)) continue;
    let time = 0;
    if (outside > 0) {
      const discriminant = approach * approach - runSquared * outside;
      if (discriminant < 0) continue;
      time = outside / (approach + Math.sqrt(discriminant));
    }

    let wayY = Math.max(low + moveY * time - capsule.high, 0) + Math.min(high + moveY * time - capsule.low, 0);
    if (wayY !== 0) {
      const endY = wayY - moveY * time;
      const outsideEnd = outside + endY * endY;
      const approachEnd = approach - endY * moveY;
      const discriminant = approachEnd * approachEnd - (runSquared + moveY * moveY) * outsideEnd;
      if (approachEnd <= 0 || discriminant < 0) continue;
      time = Math.max(0, outsideEnd / (approachEnd + Math.sqrt(discriminant)));
      wayY = endY + moveY * time;
    }

    const touchX = wayX + moveX * time;
    const touchZ = wayZ + moveZ * time;
    if (touchX * moveX + wayY * moveY + touchZ * moveZ >= -PARALLEL * reach) continue;
    const distance = time > 0 ? reach : Math.sqrt(touchX * touchX + wayY * wayY + touchZ * touchZ);
    const rank = time > 0 ? time : distance - reach;
    if (!(rank <= hit.rank)) continue;
    const perMetre = 1 / distance;
    hit.rank = rank;
    hit.triangle = NO_TRIANGLE;
    hit.entity = capsule.entity;
    hit.surface = 0;
    hit.onFace = false;
    hit.normalX = touchX * perMetre;
    hit.normalY = wayY * perMetre;
    hit.normalZ = touchZ * perMetre;
    hit.x = capsule.x + hit.normalX * capsule.radius;
    hit.y = Math.max(capsule.low, Math.min(capsule.high, low + moveY * time)) + hit.normalY * capsule.radius;
    hit.z = capsule.z + hit.normalZ * capsule.radius;
    isFound = true;
  }
  return isFound;
}
