import type { Box } from './box.js';
import { Pose, probeToLocal } from './pose.js';
import { beyond, Probe } from './probe.js';
import { CONTACT } from './sweep.js';
import { cos, sin } from './trig.js';

/** An upright box, centred on its pose and grown all round by `radius`. A sphere is a box of no size. Metres. */
export class Volume extends Pose {
  halfX = 0;
  halfY = 0;
  halfZ = 0;
  radius = 0;
  /** Radians. `turnVolume` brings the pose up to it. */
  yaw = 0;
  turnedYaw = 0;
}

export enum Touch {
  Never = 0,
  AtOnce = 1,
  OnTheWay = 2,
}

/** Only a graze needs more than a few. */
const ADVANCE_ROUNDS = 24;

const local = new Probe();

export function turnVolume(volume: Volume): void {
  if (volume.turnedYaw === volume.yaw) return;
  volume.turnedYaw = volume.yaw;
  volume.cos = cos(volume.yaw);
  volume.sin = sin(volume.yaw);
}

export function boundVolume({ x, y, z, cos, sin, halfX, halfY, halfZ, radius }: Volume, box: Box): void {
  const reachX = Math.abs(cos) * halfX + Math.abs(sin) * halfZ + radius;
  const reachZ = Math.abs(sin) * halfX + Math.abs(cos) * halfZ + radius;
  box.minX = x - reachX;
  box.maxX = x + reachX;
  box.minY = y - halfY - radius;
  box.maxY = y + halfY + radius;
  box.minZ = z - reachZ;
  box.maxZ = z + reachZ;
}

/** When a probe touches a volume on its move, by conservative advancement. */
export function touchVolume(volume: Volume, probe: Probe): Touch {
  probeToLocal(volume, probe, local);
  const { x, z, low, high, moveX, moveY, moveZ } = local;
  const { halfX, halfZ } = volume;
  // Both are upright, so the spine's length can go to the box, which leaves a point.
  const halfY = volume.halfY + (high - low) / 2;
  const reach = volume.radius + probe.radius;
  for (let time = 0, round = 0; time <= 1 && round < ADVANCE_ROUNDS; round++) {
    const wayX = beyond(x + moveX * time, -halfX, halfX);
    const wayY = beyond((low + high) / 2 + moveY * time, -halfY, halfY);
    const wayZ = beyond(z + moveZ * time, -halfZ, halfZ);
    const distance = Math.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ);
    // On the way it has to go in a little, or rounding would find one that ends its move just outside.
    if (distance <= (round === 0 ? reach : reach - CONTACT)) return round === 0 ? Touch.AtOnce : Touch.OnTheWay;
    const approach = -(wayX * moveX + wayY * moveY + wayZ * moveZ);
    if (!(approach > 0)) break;
    time += ((distance - reach + 2 * CONTACT) * distance) / approach;
  }
  return Touch.Never;
}
