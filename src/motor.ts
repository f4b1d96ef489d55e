import { addComponent } from 'bitecs';
import { JumpPhase } from '../components/motor.js';
import { checkFinite, checkInteger, checkNotNegative, refuse } from '../levels/check.js';
import { motorSystem } from '../systems/motor.js';
import { extras } from '../systems/order.js';
import type { SurfaceSettings } from '../systems/state/internal.js';
import { LARGEST_VALUE } from '../systems/state/validity.js';
import type { CharacterWorld } from '../systems/world.js';
import { charactersOf, checkCharacter } from './checks.js';
import { clearFields } from './fields.js';

export interface MotorOptions {
  /** Metres per second at full input. The default is 4. */
  speed?: number;
  /** Metres per second squared, on the ground. The default is 30; at 0 it never starts or stops. */
  acceleration?: number;
  /** Metres per second squared, in the air. The default is 8; at 0 a jump cannot be steered. */
  airAcceleration?: number;
  /** Metres from take-off to the apex. The default is 1. */
  jumpHeight?: number;
  /** Seconds after walking off an edge in which it can still jump. The default is 0.1. */
  coyoteTime?: number;
  /** Seconds for which a press in the air waits for the ground. The default is 0.1. */
  jumpBuffer?: number;
  /** Metres per second beyond which gravity adds nothing. The default is 55. */
  maxFallSpeed?: number;
  /** Multiplies the world's gravity. The default is 1; at 0 it floats and cannot jump. */
  gravityScale?: number;
}

const DEFAULTS: Required<MotorOptions> = {
  speed: 4,
  acceleration: 30,
  airAcceleration: 8,
  jumpHeight: 1,
  coyoteTime: 0.1,
  jumpBuffer: 0.1,
  maxFallSpeed: 55,
  gravityScale: 1,
};
const SETTINGS = /* @__PURE__ */ Object.keys(DEFAULTS) as (keyof MotorOptions)[];

export function checkMotorOptions(caller: string, options: MotorOptions): void {
  for (const name of SETTINGS) {
    const value = options[name];
    if (value === undefined) continue;
    checkNotNegative(`${caller}: ${name}`, value);
    if (value >= LARGEST_VALUE) refuse(`${caller}: ${name}`, `below ${LARGEST_VALUE}`, value);
  }
}

/** Gives a character a motor, and returns its id. Drive it through `Motor.moveX`, `moveZ`, `jump` and `cutJump`. */
export function addMotor(world: CharacterWorld, eid: number, options: MotorOptions = {}): number {
  checkCharacter('addMotor', world, eid);
  checkMotorOptions('addMotor', options);
  attachMotor(world, eid, options);
  return eid;
}

/** `addMotor`, for arguments that have been checked. */
export function attachMotor(world: CharacterWorld, eid: number, options: MotorOptions): void {
  const { Motor } = world.characters;
  clearFields(Motor, eid);
  for (const name of SETTINGS) Motor[name][eid] = options[name] ?? DEFAULTS[name];
  extras.motor = motorSystem;
  addComponent(world, eid, Motor);
}

/** Adds to a character's velocity, in metres per second. A motor then shakes it off at its own acceleration. */
export function addImpulse(world: CharacterWorld, eid: number, x: number, y: number, z: number): void {
  checkCharacter('addImpulse', world, eid);
  checkFinite('addImpulse: x', x);
  checkFinite('addImpulse: y', y);
  checkFinite('addImpulse: z', z);
  const { Velocity, Motor } = world.characters;
  Velocity.x[eid] += x;
  Velocity.y[eid] += y;
  Velocity.z[eid] += z;
  // Letting go of the jump button must not cut a blast short.
  if (y > 0) Motor.jumpPhase[eid] = JumpPhase.None;
}

/** Sets how a surface changes the motors that stand on it. Both factors default to 1. */
export function setSurface(
  world: CharacterWorld,
  surface: number,
  { speed = 1, grip = 1 }: Partial<SurfaceSettings>,
): void {
  const { internal } = charactersOf('setSurface', world);
  checkInteger('setSurface: surface', surface, 0, 0xffff);
  checkNotNegative('setSurface: speed', speed);
  checkNotNegative('setSurface: grip', grip);
  internal.surfaces.set(surface, { speed, grip });
}
