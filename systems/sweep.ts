import { loadMover } from './body/advance.js';
import { body, storeBody } from './body/body.js';
import { wish } from './body/slide.js';
import { walk } from './body/walk.js';
import { orderMoves } from './crowd/order.js';
import { prepareMoves } from './prepare.js';
import { LastMove } from './state/memo.js';
import type { CharacterWorld } from './world.js';

/**
 * Carries out `Motion`: collides and slides against the level, the solids and the neighbours, one character at a time,
 * and follows walkable ground up and down.
 *
 * Reads `Motion` and `Collider`. Writes `Position`, `Ground`, `contacts` and `Status`, and takes what hits a wall out
 * of `Velocity`. Without it nobody moves across.
 */
export function sweepSystem<W extends CharacterWorld>(world: W): W {
  const { characters } = world;
  if (!prepareMoves(characters)) return world;
  const { Motion, active, internal } = characters;
  const count = orderMoves(characters, Motion, active, active.length);
  for (let index = 0; index < count; index++) {
    const eid = internal.order[index];
    loadMover(characters, eid);
    // Not for one who is still, whose `Status` would take turns between the walls of a corner.
    body.isSliding = internal.lastMove[eid] === LastMove.Blocked;
    wish.x = Motion.x[eid];
    wish.z = Motion.z[eid];
    walk(characters);
    storeBody(characters);
  }
  return world;
}
