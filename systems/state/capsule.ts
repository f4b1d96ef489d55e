import type { Probe } from '../../levels/probe.js';
import type { Characters } from '../world.js';

/** Writes a character's whole height, from the soles to the crown, to a probe or a capsule. */
export function readCapsule(
  { Position, Collider }: Characters,
  eid: number,
  capsule: Pick<Probe, 'x' | 'z' | 'low' | 'high' | 'radius'>,
): void {
  const radius = Collider.radius[eid];
  capsule.x = Position.x[eid];
  capsule.z = Position.z[eid];
  capsule.low = Position.y[eid] + radius;
  capsule.high = Position.y[eid] + Collider.height[eid] - radius;
  capsule.radius = radius;
}
