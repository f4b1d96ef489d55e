import type { Box } from './box.js';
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

/** Writes to `local` the box that holds `box` as seen from the piece. */
export function boxToLocal({ x, y, z, cos, sin }: Pose, box: Box, local: Box): void {
  const halfX = (box.maxX - box.minX) / 2;
  const halfZ = (box.maxZ - box.minZ) / 2;
  const wayX = box.minX + halfX - x;
  const wayZ = box.minZ + halfZ - z;
  const reachX = Math.abs(cos) * halfX + Math.abs(sin) * halfZ;
  const reachZ = Math.abs(sin) * halfX + Math.abs(cos) * halfZ;
  local.minX = cos * wayX - sin * wayZ - reachX;
  local.maxX = local.minX + 2 * reachX;
  local.minY = box.minY - y;
  local.maxY = box.maxY - y;
  local.minZ = sin * wayX + cos * wayZ - reachZ;
  local.maxZ = local.minZ + 2 * reachZ;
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
