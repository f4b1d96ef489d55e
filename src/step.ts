import { checkNotNegative, refuse } from '../levels/check.js';
import { type Extras, extras, listSystems } from '../systems/order.js';
import type { Internal } from '../systems/state/internal.js';
import type { Roster } from '../systems/state/roster.js';
import type { Characters, CharacterWorld, System } from '../systems/world.js';
import { charactersOf } from './checks.js';

function ifBundled(name: keyof Extras, usersOf: (internal: Internal) => Roster): System {
  return (world) => {
    const system = extras[name];
    if (system) return system(world);
    if (usersOf(world.characters.internal).top === 0) return world;
    throw new Error(`stepCharacters: ${name}System is not in the bundle: pipe characterSystems`);
  };
}

/** `characterSystems`, but without importing the optional ones: a game ships only those that it uses. */
const systems = listSystems({
  steering: ifBundled('steering', (internal) => internal.walkerRoster),
  motor: ifBundled('motor', (internal) => internal.motors),
  platform: ifBundled('platform', (internal) => internal.solidRoster),
  trigger: ifBundled('trigger', (internal) => internal.triggerRoster),
});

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
    for (const system of systems) system(world);
  } finally {
    characters.dt = usualDt;
    characters.internal.only = undefined;
  }
  return world;
}

function sortCharacters({ internal }: Characters, ids: ArrayLike<number>): Int32Array {
  if (typeof ids?.length !== 'number') refuse('stepCharacters: only', 'an array of numbers', ids);
  for (let index = 0; index < ids.length; index++) {
    if (!internal.colliders.has[ids[index]]) refuse(`stepCharacters: only[${index}]`, 'a character', ids[index]);
  }
  return new Int32Array(new Set(new Int32Array(ids))).sort();
}
