import type { Characters } from '../world.js';
import { enter } from './current.js';

/** Metres, or metres per second. Larger values are mistakes, and their squares would lose all precision. */
export const LARGEST_VALUE = 1e9;

/** Says what is wrong with a character's measurements, as "field must be ..., got ...". */
export function findColliderFault(
  radius: number,
  height: number,
  stepHeight: number,
  maxSlope: number,
): string | undefined {
  if (!(radius > 0 && radius < LARGEST_VALUE)) return `radius must be a finite number above 0, got ${radius}`;
  if (!(height >= 2 * radius && height < LARGEST_VALUE)) {
    return `height must be a finite number, at least twice the radius, got ${height}`;
  }
  if (!(stepHeight >= 0 && stepHeight < LARGEST_VALUE))
    return `stepHeight must be a finite number, 0 or more, got ${stepHeight}`;
  if (!(maxSlope >= 0 && maxSlope <= Math.PI / 2)) return `maxSlope must be from 0 to π/2 radians, got ${maxSlope}`;
  return undefined;
}

/** Zeroes an entity's velocity and tells the game why. */
export function reportInvalid(characters: Characters, eid: number, fault: string): void {
  const { Motion, Velocity, internal } = characters;
  if (internal.colliders.has[eid]) {
    Velocity.x[eid] = Velocity.y[eid] = Velocity.z[eid] = 0;
    Motion.x[eid] = Motion.z[eid] = 0;
  }
  characters.onInvalid(new RangeError(`Entity ${eid}: ${fault}`), eid);
  enter(characters);
}

type Checked = 'Position' | 'Velocity' | 'Motion' | 'Motor' | 'Solid';

/** Reports the first value in the named components that is not finite or is too large. Returns whether it found one. */
export function reportIfNotFinite(characters: Characters, eid: number, names: readonly Checked[]): boolean {
  for (const name of names) {
    for (const [field, values] of Object.entries(characters[name])) {
      if (values instanceof Uint32Array || Math.abs(values[eid]) < LARGEST_VALUE) continue;
      reportInvalid(
        characters,
        eid,
        `${name}.${field} must be a finite number within ±${LARGEST_VALUE}, got ${values[eid]}`,
      );
      return true;
    }
  }
  return false;
}
