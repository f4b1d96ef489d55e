import { entityExists } from 'bitecs';
import { refuse } from '../levels/check.js';
import { checkCoordinate } from '../levels/level.js';
import type { Characters, CharacterWorld } from '../systems/world.js';

// Checks for the arguments that many helpers take. `caller` is the helper's name.

export function charactersOf(caller: string, world: CharacterWorld): Characters {
  return world?.characters ?? refuse(`${caller}: world`, 'the result of withCharacters', world);
}

/** Throws unless `eid` is a live entity that fits the arrays. */
export function checkEntity(caller: string, world: CharacterWorld, eid: number): void {
  const { capacity } = charactersOf(caller, world);
  if (eid >= capacity || eid < 0) {
    const cause = eid >= 2 ** 24 || eid < 0 ? 'versioned ids are not supported' : 'raise it in withCharacters';
    refuse(`${caller}: eid`, `below the capacity of ${capacity} (${cause})`, eid);
  }
  if (!entityExists(world, eid)) refuse(`${caller}: eid`, 'an entity of this world', eid);
}

export function checkCharacter(caller: string, world: CharacterWorld, eid: number): void {
  if (!charactersOf(caller, world).internal.colliders.has[eid]) refuse(`${caller}: eid`, 'a character', eid);
}

export function checkPoint(caller: string, x: number, y: number, z: number): void {
  checkCoordinate(`${caller}: x`, x);
  checkCoordinate(`${caller}: y`, y);
  checkCoordinate(`${caller}: z`, z);
}
