// The game's own components and systems. Nothing in this file knows of surefoot.
import { addComponents, addEntity, createWorld, query, removeEntity } from 'bitecs';

export const CAPACITY = 8192;
/** Seconds. */
export const TICK = 1 / 60;
export const GHOST_LIFE = 0.6;

const field = () => new Float32Array(CAPACITY);
/** Metres. */
export const Position = { x: field(), y: field(), z: field() };
export const Health = { points: field() };
export const Chaser = {};
export const Ghost = { secondsLeft: field() };

export const createHordeWorld = () => createWorld({ input: { x: 0, z: 0, blast: false }, slain: 0, sinceBlast: 1 });
export type HordeWorld = ReturnType<typeof createHordeWorld>;

/** Replaces each dead chaser with a ghost. */
export function deathSystem<W extends HordeWorld>(world: W): W {
  for (const eid of [...query(world, [Chaser, Health])]) {
    if (Health.points[eid] > 0) continue;
    const ghost = addEntity(world);
    addComponents(world, ghost, [Position, Ghost]);
    Position.x[ghost] = Position.x[eid];
    Position.z[ghost] = Position.z[eid];
    Ghost.secondsLeft[ghost] = GHOST_LIFE;
    removeEntity(world, eid);
    world.slain++;
  }
  return world;
}

/** Ghosts have a `Position` but are not characters: they drift through everything. */
export function ghostSystem<W extends HordeWorld>(world: W): W {
  for (const eid of [...query(world, [Position, Ghost])]) {
    Position.z[eid] -= 3 * TICK;
    Ghost.secondsLeft[eid] -= TICK;
    if (Ghost.secondsLeft[eid] <= 0) removeEntity(world, eid);
  }
  return world;
}
