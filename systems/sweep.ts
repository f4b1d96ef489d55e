import { Blocked } from '../components/status.js';
import { loadMover } from './body/advance.js';
import { body, probe, storeBody } from './body/body.js';
import { followLane, openLane } from './body/lane.js';
import { wish } from './body/slide.js';
import { walk } from './body/walk.js';
import { orderMoves } from './crowd/order.js';
import { prepareMoves } from './prepare.js';
import { Known } from './state/memo.js';
import type { Characters, CharacterWorld } from './world.js';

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
    if (!followLane(characters, eid)) move(characters, eid);
  }
  return world;
}

function move(characters: Characters, eid: number): void {
  const { Motion, Status } = characters;
  loadMover(characters, eid);
  wish.x = Motion.x[eid];
  wish.z = Motion.z[eid];
  body.known &= ~Known.InLane;
  const strides = walk(characters);
  if (strides === 1 && (body.known & Known.Footed) !== 0 && Status.blocked[eid] === Blocked.None) {
    probe.setMove(wish.x, 0, wish.z);
    openLane(characters);
  }
  storeBody(characters);
}
