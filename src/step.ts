import { checkNotNegative, refuse } from '../levels/check.js';
import { beginTickSystem } from '../systems/beginTick.js';
import { crowdSystem } from '../systems/crowd.js';
import { depenetrationSystem } from '../systems/depenetration.js';
import { groundSystem } from '../systems/ground.js';
import { motorSystem } from '../systems/motor.js';
import { platformSystem } from '../systems/platform.js';
import { steeringSystem } from '../systems/steering.js';
import { sweepSystem } from '../systems/sweep.js';
import { triggerSystem } from '../systems/trigger.js';
import type { Characters, CharacterWorld, System } from '../systems/world.js';
import { charactersOf } from './checks.js';

/** The systems of one tick, in order. A game may put its own between them, and leave out any but the first. */
export const characterSystems: readonly System[] = [
  beginTickSystem,
  steeringSystem,
  motorSystem,
  platformSystem,
  crowdSystem,
  sweepSystem,
  groundSystem,
  depenetrationSystem,
  triggerSystem,
];

export interface StepOptions {
  /** Move just these characters, as a client does to predict its player. The others stay, and still block. */
  only?: ArrayLike<number>;
}

/** Runs one tick, and returns the world. `dt`, in seconds, holds for this call alone. */
export function stepCharacters<W extends CharacterWorld>(world: W, dt?: number, options?: StepOptions): W {
  const characters = charactersOf('stepCharacters', world);
  const usualDt = characters.dt;
  if (dt !== undefined) checkNotNegative('stepCharacters: dt', dt);
  characters.internal.only = options?.only === undefined ? undefined : sortCharacters(characters, options.only);
  characters.dt = dt ?? usualDt;
  try {
    for (const system of characterSystems) system(world);
  } finally {
    characters.dt = usualDt;
    characters.internal.only = undefined;
  }
  return world;
}

function sortCharacters({ internal }: Characters, ids: ArrayLike<number>): Int32Array {
  if (typeof ids?.length !== 'number') refuse('stepCharacters: only', 'an array of entity ids', ids);
  for (let index = 0; index < ids.length; index++) {
    if (!internal.colliders.has[ids[index]]) refuse(`stepCharacters: only[${index}]`, 'a character', ids[index]);
  }
  return new Int32Array(ids).sort().filter((eid, index, sorted) => index === 0 || eid !== sorted[index - 1]);
}
