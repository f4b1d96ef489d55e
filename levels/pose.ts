import type { Hit, Probe } from './probe.js';

/** Where a level piece stands: turned about +Y, then shifted. An upright probe stays upright in its frame. */
export class Pose {
  x = 0;
  y = 0;
  z = 0;
  cos = 1;
  sin = 0;
}

/** Writes `probe`, as seen from the piece, to `local`. */
export function probeToLocal({ x, y, z, cos, sin }: Pose, probe: Probe, local: Probe): void {
  local.x = cos * (probe.x - x) - sin * (probe.z - z);
  local.z = sin * (probe.x - x) + cos * (probe.z - z);
  local.low = probe.low - y;
  local.high = probe.high - y;
  local.radius = probe.radius;
  local.moveX = cos * probe.moveX - sin * probe.moveZ;
  local.moveY = probe.moveY;
  local.moveZ = sin * probe.moveX + cos * probe.moveZ;
  local.minUp = probe.minUp;
}

/** Brings a hit that was found in the piece's frame back into the world's. */
export function hitToWorld({ x, y, z, cos, sin }: Pose, hit: Hit): void {
  const { x: localX, z: localZ, normalX, normalZ } = hit;
  hit.x = x + cos * localX + sin * localZ;
  hit.y += y;
  hit.top += y;
  hit.z = z + cos * localZ - sin * localX;
  hit.normalX = cos * normalX + sin * normalZ;
  hit.normalZ = cos * normalZ - sin * normalX;
}
