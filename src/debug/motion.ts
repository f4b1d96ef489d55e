import type { Vector } from '../../levels/mesh.js';
import type { Characters, CharacterWorld } from '../index.js';

/** What a character meant to do across the ground in the last tick, and what it did. Metres per second. */
export class Movement {
  wishedX = 0;
  wishedZ = 0;
  achievedX = 0;
  achievedZ = 0;
}

/** Metres per second below which a character is not trying to go anywhere. */
const LEAST_WISH = 0.05;
/** A character that achieves less than this share of its wish is getting nowhere. */
const LEAST_SHARE = 0.25;

export function positionOf({ characters: { Position } }: CharacterWorld, eid: number): Vector {
  return { x: Position.x[eid], y: Position.y[eid], z: Position.z[eid] };
}

export function readMovement(characters: Characters, eid: number, movement = new Movement()): Movement {
  const { Position, PreviousPosition, Velocity, Motion, Motor, internal } = characters;
  const rate = characters.dt > 0 ? 1 / characters.dt : 0;
  movement.achievedX = (Position.x[eid] - PreviousPosition.x[eid]) * rate;
  movement.achievedZ = (Position.z[eid] - PreviousPosition.z[eid]) * rate;
  if (internal.motors.has[eid]) {
    const inputSquared = Motor.moveX[eid] ** 2 + Motor.moveZ[eid] ** 2;
    const speed = inputSquared > 1 ? Motor.speed[eid] / Math.sqrt(inputSquared) : Motor.speed[eid];
    movement.wishedX = Motor.moveX[eid] * speed;
    movement.wishedZ = Motor.moveZ[eid] * speed;
    return movement;
  }
  // A wall is taken out of `Velocity` and a neighbour out of `Motion`, so the longer of the two is nearer the wish.
  const plannedX = Motion.x[eid] * rate;
  const plannedZ = Motion.z[eid] * rate;
  const isPlanLonger = plannedX ** 2 + plannedZ ** 2 > Velocity.x[eid] ** 2 + Velocity.z[eid] ** 2;
  movement.wishedX = isPlanLonger ? plannedX : Velocity.x[eid];
  movement.wishedZ = isPlanLonger ? plannedZ : Velocity.z[eid];
  return movement;
}

export function hasWish({ wishedX, wishedZ }: Movement): boolean {
  return wishedX ** 2 + wishedZ ** 2 > LEAST_WISH ** 2;
}

export function isGettingNowhere(movement: Movement): boolean {
  const { wishedX, wishedZ, achievedX, achievedZ } = movement;
  return hasWish(movement) && achievedX ** 2 + achievedZ ** 2 < LEAST_SHARE ** 2 * (wishedX ** 2 + wishedZ ** 2);
}
