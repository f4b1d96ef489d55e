import { turnVolume, Volume } from '../../levels/volume.js';
import { LARGEST_VALUE, reportInvalid } from '../state/validity.js';
import type { Characters } from '../world.js';
import { triggersOf } from './state.js';

/** Brings `volumes` up to date with the triggers, and notes which have changed or moved. */
export function readVolumes(characters: Characters, listed: Int32Array): void {
  const { Position, Trigger } = characters;
  const triggers = triggersOf(characters.internal);
  const { volumes, trail, isLeafStale } = triggers;
  for (let index = 0; index < listed.length; index++) {
    const trigger = listed[index];
    const volume = volumes[trigger];
    const x = Position.x[trigger];
    const y = Position.y[trigger];
    const z = Position.z[trigger];
    const isAtRest = x === trail.x[trigger] && y === trail.y[trigger] && z === trail.z[trigger];
    const isSame =
      volume !== undefined &&
      volume.x === x &&
      volume.y === y &&
      volume.z === z &&
      volume.yaw === Trigger.yaw[trigger] &&
      volume.halfX === Trigger.width[trigger] / 2 &&
      volume.halfY === Trigger.height[trigger] / 2 &&
      volume.halfZ === Trigger.depth[trigger] / 2 &&
      volume.radius === Trigger.radius[trigger];
    if (isAtRest && isSame) continue;
    if (!volume) triggers.lacksLeaves = true;
    isLeafStale[trigger] = 1;
    volumes[trigger] ??= new Volume();
    readVolume(characters, trigger, volumes[trigger]);
  }
}

function readVolume(characters: Characters, trigger: number, volume: Volume): void {
  const { Position, Trigger } = characters;
  const yaw = Trigger.yaw[trigger];
  volume.x = Position.x[trigger];
  volume.y = Position.y[trigger];
  volume.z = Position.z[trigger];
  volume.yaw = yaw;
  turnVolume(volume);
  volume.halfX = Trigger.width[trigger] / 2;
  volume.halfY = Trigger.height[trigger] / 2;
  volume.halfZ = Trigger.depth[trigger] / 2;
  volume.radius = Trigger.radius[trigger];
  const { x, y, z, halfX, halfY, halfZ, radius } = volume;
  const total = Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(yaw) + halfX + halfY + halfZ + radius;
  if (total < LARGEST_VALUE && Math.min(halfX, halfY, halfZ, radius) >= 0) return;
  // Nothing touches it now, and the next tick reads it again.
  volume.x = Number.NaN;
  const values = [x, y, z, 2 * halfX, 2 * halfY, 2 * halfZ, radius, yaw].join(', ');
  reportInvalid(
    characters,
    trigger,
    `a trigger's Position, size and yaw must be finite, and no size below 0, got ${values}`,
  );
}
