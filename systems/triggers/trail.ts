import type { VectorComponent } from '../../components/vector.js';
import type { Characters } from '../world.js';
import { triggersOf } from './state.js';

/** Says that the entity's way through the triggers goes on from its place in `from`. */
export function setTrail({ internal }: Characters, eid: number, from: VectorComponent): void {
  const trail = internal.triggers?.trail;
  if (!trail) return;
  trail.x[eid] = from.x[eid];
  trail.y[eid] = from.y[eid];
  trail.z[eid] = from.z[eid];
}

/** A simulated character's way starts where this tick found it, and so does that of anything not seen before. */
export function startTrails(characters: Characters, ids: Int32Array): void {
  const { Position, PreviousPosition, internal } = characters;
  const { x, y, z } = triggersOf(internal).trail;
  for (let index = 0; index < ids.length; index++) {
    const eid = ids[index];
    if (internal.isActive[eid]) setTrail(characters, eid, PreviousPosition);
    else if (!Number.isFinite(x[eid] + y[eid] + z[eid])) setTrail(characters, eid, Position);
  }
}

export function endTrails(characters: Characters, ids: Int32Array): void {
  for (let index = 0; index < ids.length; index++) setTrail(characters, ids[index], characters.Position);
}
