import { checkLevel } from '../levels/level.js';
import { linkNeighbours } from './crowd/neighbours.js';
import { current, enter } from './state/current.js';
import { LARGEST_VALUE, reportIfNotFinite } from './state/validity.js';
import type { Characters, CharacterWorld } from './world.js';

// A game may leave systems out, so whichever comes first does the work that they share.

let lastStamp = 0;

/** Enters a world, and brings its caches up to date with the base level and the solids. */
export function prepareLevel(characters: Characters): void {
  const { level, internal } = characters;
  enter(characters);
  if (internal.cachedLevel !== level) {
    checkLevel('world.characters.level', level);
    internal.cachedLevel = level;
    internal.levelStamp = ++lastStamp;
    internal.known.fill(0);
  }
  internal.solidCode?.refresh(characters);
}

/** Returns false if this tick takes no time. Else enters the world, and makes sure of everything that a move needs. */
export function prepareMoves({ characters }: CharacterWorld): boolean {
  const { internal } = characters;
  if (characters.dt === 0) return false;
  internal.census?.noteMoves(internal.only);
  internal.solidCode?.jumpToTargets(characters);
  prepareLevel(characters);
  if (internal.isActiveStale) dropRemoved();
  if (!internal.hasMotion) addVelocityToMotion();
  internal.hasMotion = true;
  if (!internal.hasLinks) linkNeighbours();
  return true;
}

function dropRemoved(): void {
  const { active, internal } = current.characters;
  let count = 0;
  for (const eid of active) if (internal.isActive[eid]) active[count++] = eid;
  current.characters.active = active.subarray(0, count);
  internal.isActiveStale = false;
}

function addVelocityToMotion(): void {
  const { Motion, Velocity, active, dt, internal } = current.characters;
  internal.solidCode?.addRides();
  for (let index = 0; index < active.length; index++) {
    const eid = active[index];
    const x = Motion.x[eid] + Velocity.x[eid] * dt;
    const z = Motion.z[eid] + Velocity.z[eid] * dt;
    Motion.x[eid] = x;
    Motion.z[eid] = z;
    if (!(Math.abs(x) + Math.abs(z) < LARGEST_VALUE))
      reportIfNotFinite(current.characters, eid, ['Velocity', 'Motion']);
  }
}
