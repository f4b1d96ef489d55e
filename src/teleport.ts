import { refuse } from '../levels/check.js';
import { recordAirborne } from '../systems/body/footing.js';
import { releaseSolid } from '../systems/solids/carry.js';
import { jumpToTarget } from '../systems/solids/placement.js';
import type { Characters, CharacterWorld } from '../systems/world.js';
import { charactersOf, checkPoint } from './checks.js';
import { clearFields } from './fields.js';

/**
 * Moves a character, a solid or a trigger to a point, in metres, with no sweep and no interpolation. A character keeps
 * its `Velocity`. A solid also jumps to its `Solid.yaw`, and leaves its riders behind.
 */
export function teleport(world: CharacterWorld, eid: number, x: number, y: number, z: number): void {
  const characters = charactersOf('teleport', world);
  const { colliders, solidRoster, triggerRoster } = characters.internal;
  if (!colliders.has[eid] && !solidRoster.has[eid] && !triggerRoster.has[eid])
    refuse('teleport: eid', 'a character, a solid or a trigger', eid);
  checkPoint('teleport', x, y, z);
  if (colliders.has[eid]) {
    if (characters.Ground.entity[eid] !== 0) recordAirborne(characters, eid);
    clearFields(characters.Ride, eid);
    placeCharacter(characters, eid, x, y, z);
  } else if (solidRoster.has[eid]) {
    releaseSolid(characters, eid);
    placeSolid(characters, eid, x, y, z);
  } else place(characters, eid, x, y, z);
}

export function placeCharacter(characters: Characters, eid: number, x: number, y: number, z: number): void {
  place(characters, eid, x, y, z);
  characters.internal.known[eid] = 0;
  characters.internal.hasLinks = false;
  characters.internal.census?.characters.note(eid);
}

export function placeSolid(characters: Characters, eid: number, x: number, y: number, z: number): void {
  place(characters, eid, x, y, z);
  characters.Solid.previousYaw[eid] = characters.Solid.yaw[eid];
  jumpToTarget(characters, eid);
  characters.internal.census?.solids.note(eid);
}

export function place(characters: Characters, eid: number, x: number, y: number, z: number): void {
  const { Position, PreviousPosition } = characters;
  Position.x[eid] = x;
  Position.y[eid] = y;
  Position.z[eid] = z;
  PreviousPosition.x[eid] = Position.x[eid];
  PreviousPosition.y[eid] = Position.y[eid];
  PreviousPosition.z[eid] = Position.z[eid];
  characters.internal.triggers?.setTrail(eid, Position);
}
