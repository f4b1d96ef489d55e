import { observe, onRemove, type World } from 'bitecs';
import type { VectorComponent } from '../components/vector.js';
import { checkInteger, checkNotNegative, refuse } from '../levels/check.js';
import { checkLevel, createLevel, type Level } from '../levels/level.js';
import { Characters, type CharacterWorld } from '../systems/world.js';

export interface WorldOptions {
  /** The base level, from `createLevel`. Empty by default. */
  level?: Level;
  /** Every entity id must be below this. The default is 32,768, and the most is 4,194,304. */
  capacity?: number;
  /** Metres per second squared, downward. The default is 9.81. */
  gravity?: number;
  /** Seconds per tick. The default is 1/60. */
  dt?: number;
  /** The game's own component, used in place of ours. Typed arrays must be at least `capacity` long. */
  Position?: VectorComponent;
  Velocity?: VectorComponent;
  /** Called when a tick finds a value that it cannot use. The default logs it, once per entity. */
  onInvalid?: (error: Error, eid: number) => void;
}

const MAX_CAPACITY = 2 ** 22;

/** Adds `world.characters` to a bitECS world, and returns that world. */
export function withCharacters<W extends World>(world: W, options: WorldOptions = {}): CharacterWorld<W> {
  const logged = new Set<number>();
  const logOnce = (error: Error, eid: number): void => {
    if (!logged.has(eid)) console.error(error);
    logged.add(eid);
  };
  const {
    level = createLevel({ positions: [] }),
    capacity = 32_768,
    gravity = 9.81,
    dt = 1 / 60,
    onInvalid = logOnce,
  } = options;
  if (typeof world !== 'object' || world === null) refuse('withCharacters: world', 'a bitECS world', world);
  if ('characters' in world) refuse('withCharacters: world.characters', 'free', world.characters);
  checkLevel('withCharacters: level', level);
  checkInteger('withCharacters: capacity', capacity, 2, MAX_CAPACITY);
  checkNotNegative('withCharacters: gravity', gravity);
  checkNotNegative('withCharacters: dt', dt);
  checkAdopted('Position', options.Position, capacity);
  checkAdopted('Velocity', options.Velocity, capacity);
  if (typeof onInvalid !== 'function') refuse('withCharacters: onInvalid', 'a function', onInvalid);

  const characters = new Characters(world, { ...options, level, capacity, gravity, dt, onInvalid });
  observe(world, onRemove(characters.Position), (eid) => logged.delete(eid));
  observe(world, onRemove(characters.Collider), (eid) => forgetCharacter(characters, eid));
  return Object.assign(world, { characters });
}

function checkAdopted(name: string, component: VectorComponent | undefined, capacity: number): void {
  if (component === undefined) return;
  for (const axis of ['x', 'y', 'z'] as const) {
    const field = component?.[axis];
    if (Array.isArray(field)) continue;
    if (!(field instanceof Float64Array || field instanceof Float32Array)) {
      refuse(`withCharacters: ${name}.${axis}`, 'a Float64Array, a Float32Array or a plain array', field);
    }
    if (field.length < capacity)
      refuse(`withCharacters: ${name}.${axis}.length`, `at least the capacity of ${capacity}`, field.length);
  }
}

/** A game may remove a character between two systems: the rest of the tick must not see it. */
function forgetCharacter({ internal }: Characters, eid: number): void {
  internal.known[eid] = 0;
  internal.isActive[eid] = 0;
  internal.hasLinks = false;
  internal.isActiveStale = true;
}
