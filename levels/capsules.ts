import { type Hit, NO_TRIANGLE, type Probe, spanBeyond } from './probe.js';
import { ADVANCE_ROUNDS, CONTACT, PARALLEL } from './sweep.js';

/** An upright capsule that stands still, and whose it is. */
export class Capsule {
  entity = 0;
  x = 0;
  z = 0;
  low = 0;
  high = 0;
  radius = 0;
}

/** Like `sweepTriangle`, against a capsule, which wins a tie. Returns whether it is the new best find. */
export function sweepCapsule(capsule: Capsule, probe: Probe, hit: Hit): boolean {
  const { moveX, moveY, moveZ } = probe;
  const reach = probe.radius + capsule.radius;
  const latest = Math.max(hit.rank, 0);
  for (let time = 0, round = 1; time <= latest; round++) {
    const low = probe.low + moveY * time;
    const wayX = probe.x - capsule.x + moveX * time;
    const wayY = spanBeyond(low, probe.high + moveY * time, capsule.low, capsule.high);
    const wayZ = probe.z - capsule.z + moveZ * time;
    const approach = -(wayX * moveX + wayY * moveY + wayZ * moveZ);
    if (approach <= PARALLEL * reach) return false;
    const distance = Math.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ);
    const gap = distance - reach;
    const rank = time === 0 && gap < 0 ? gap : time + (Math.max(gap, 0) * distance) / approach;
    if (gap < CONTACT || round === ADVANCE_ROUNDS) {
      if (rank > hit.rank) return false;
      hit.rank = rank;
      hit.triangle = NO_TRIANGLE;
      hit.entity = capsule.entity;
      hit.surface = 0;
      hit.onFace = false;
      hit.normalX = wayX / distance;
      hit.normalY = wayY / distance;
      hit.normalZ = wayZ / distance;
      hit.x = capsule.x + hit.normalX * capsule.radius;
      hit.y = Math.max(capsule.low, Math.min(capsule.high, low)) + hit.normalY * capsule.radius;
      hit.z = capsule.z + hit.normalZ * capsule.radius;
      return true;
    }
    time = rank;
  }
  return false;
}
