import type { Point } from '../../levels/probe.js';
import { loadMover } from '../body/advance.js';
import { body, EVERYTHING, returnTo, SKIN, storeBody } from '../body/body.js';
import { wish } from '../body/slide.js';
import { vertical } from '../body/vertical.js';
import { walk } from '../body/walk.js';
import { orderMoves } from '../crowd/order.js';
import { addShover, endShoves, passShovesOn, shovers } from '../crowd/shove.js';
import { current } from '../state/current.js';
import { Known } from '../state/memo.js';
import { piecesOf } from '../state/pieces.js';
import { formConvoy } from './convoy.js';
import { jostle } from './jostle.js';
import { moveWithStack, shiftStack } from './stack.js';

// Turns a way out of a solid into swept moves, which shove whoever stands there.

/** A push that walls and neighbours deflect is repeated. From each of these rounds on, it tries one thing more. */
export enum Round {
  /** The victims go the solid's way, and take along those ahead. Until then, each shoves straight away from itself. */
  Convoy = 1,
  Jostle = 2,
  /** Those overhead are lifted by a step: the way out may lead up one. */
  Headroom = 6,
  /** It gives up. */
  Crush = 18,
}

/** Stronger than any character. */
const SOLID_STRENGTH = 1e9;

/** Takes back the body's unswept shift from `start`. Then sweeps its vertical part, and plans the rest. */
export function forceWayFrom(start: Point): void {
  const { internal } = current.characters;
  const { forced } = piecesOf(internal);
  const { eid } = body;
  const wayX = body.x - start.x;
  const wayZ = body.z - start.z;
  const spare = 1 + SKIN / Math.max(SKIN, Math.sqrt(wayX * wayX + wayZ * wayZ));
  forced.x[eid] = wayX * spare;
  forced.z[eid] = wayZ * spare;
  internal.lentStrength[eid] = SOLID_STRENGTH;
  addShover(eid);

  vertical.y = body.y - start.y;
  returnTo(start);
  if (Math.abs(vertical.y) < 1e-9) return;
  body.scope = EVERYTHING;
  moveWithStack();
  storeBody();
}

export function carryOutForcedMoves(round: number): void {
  const { Collider, internal } = current.characters;
  const { forced } = piecesOf(internal);
  if (round >= Round.Convoy) formConvoy(forced);
  if (round >= Round.Jostle) jostle(forced);
  passShovesOn(forced);
  const count = orderMoves(forced, shovers.ids, shovers.count);
  endShoves();
  for (let index = 0; index < count; index++) {
    const eid = internal.order[index];
    loadMover(eid);
    if (round >= Round.Headroom) {
      vertical.y = Collider.stepHeight[eid];
      shiftStack();
    }
    wish.x = forced.x[eid];
    wish.z = forced.z[eid];
    forced.x[eid] = forced.z[eid] = 0;
    walk();
    body.known &= Known.Clear;
    storeBody();
  }
}
