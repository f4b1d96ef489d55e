import { GroundState } from '../components/ground.js';
import { loadMover } from './body/advance.js';
import { body, storeBody } from './body/body.js';
import { BATCH, LARGE_CROWD, readAhead } from './body/readAhead.js';
import { wish } from './body/slide.js';
import { TOPPLE } from './body/vertical.js';
import { walk } from './body/walk.js';
import { orderMoves } from './crowd/order.js';
import { prepareMoves } from './prepare.js';
import { current } from './state/current.js';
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
  if (!prepareMoves(world)) return world;
  const { active, Motion, Ground, internal } = current.characters;
  const count = orderMoves(Motion, active, active.length);
  for (let index = 0; index < count; index++) {
    if (count > LARGE_CROWD && index % BATCH === 0) readAhead(index, Math.min(index + BATCH, count));
    const eid = internal.order[index];
    loadMover(eid);
    // Not for one who is still, whose `Status` would take turns between the walls of a corner.
    body.isSliding = internal.lastMove[eid] === LastMove.Blocked;
    wish.x = Motion.x[eid];
    wish.z = Motion.z[eid];
    if (Ground.state[eid] === GroundState.Steep) keepOffEdge();
    walk();
    storeBody();
  }
  return world;
}

/**
 * On the very top of an edge the way back up is too flat for the sweep to feel. So one who is toppling off it may not
 * move that way, or it would hang there.
 */
function keepOffEdge(): void {
  const { Ground } = current.characters;
  const outX = Ground.normalX[body.eid];
  const outZ = Ground.normalZ[body.eid];
  const leanSquared = outX * outX + outZ * outZ;
  const into = (wish.x * outX + wish.z * outZ) / leanSquared;
  if (!(into < 0 && leanSquared < TOPPLE * TOPPLE)) return;
  wish.x -= into * outX;
  wish.z -= into * outZ;
}
