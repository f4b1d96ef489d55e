import type { Characters } from '../world.js';
import { triggersOf } from './state.js';

/** A simulated character's way starts where this tick found it, and so does that of anything not seen before. */
export function startTrails(characters: Characters, ids: Int32Array): void {
  const { Position, PreviousPosition, internal } = characters;
  const triggers = triggersOf(internal);
  const { x, y, z } = triggers.trail;
  for (let index = 0; index < ids.length; index++) {
    const eid = ids[index];
    if (internal.isActive[eid]) triggers.setTrail(eid, PreviousPosition);
    else if (!Number.isFinite(x[eid] + y[eid] + z[eid])) triggers.setTrail(eid, Position);
  }
}

export function endTrails({ Position, internal }: Characters, ids: Int32Array): void {
  const triggers = triggersOf(internal);
  for (let index = 0; index < ids.length; index++) triggers.setTrail(ids[index], Position);
}
