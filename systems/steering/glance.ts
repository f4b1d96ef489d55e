import { Box } from '../../levels/box.js';
import { findFloor } from '../../levels/floor.js';
import { type Hit, NO_TRIANGLE, resetHit } from '../../levels/probe.js';
import { listSubtrees, subtrees } from '../../levels/subtrees.js';
import { sweepLevel } from '../../levels/sweep.js';
import { body, probe } from '../body/body.js';
import { findGround, findObstacle } from '../body/surroundings.js';
import { current } from '../state/current.js';
import { piecesOf } from '../state/pieces.js';
import { findFloorInVicinity, sweepVicinity } from '../vicinity/queries.js';

// Questions about places beyond the body would spoil its cache if they refilled it. So those that it cannot answer share
// one descent of the level's tree, except near a solid.

class Focus extends Box {
  /** How many of `subtrees` reach into it, or -1 until that is needed. */
  count = 0;
  hasSolid = false;
}

/** The box that the next glances stay within. */
export const focus = new Focus();

const MOST_SUBTREES = 16;

/** Call after setting the box of `focus`. */
export function refocus(): void {
  const { internal } = current.characters;
  const pieces = piecesOf(internal);
  focus.hasSolid = pieces.count > 0 && listSubtrees(pieces.tree, focus, MOST_SUBTREES) > 0;
  focus.count = -1;
}

/** How many of `subtrees` hold the base level's part of `focus`. */
export function countInFocus(): number {
  const { level } = current.characters;
  if (focus.count < 0) focus.count = listSubtrees(level.tree, focus, MOST_SUBTREES);
  return focus.count;
}

/** Whether there is a floor within `probe`. */
export function glanceAtGround(hit: Hit): boolean {
  if (focus.hasSolid) return findGround(hit);
  resetHit(hit, Number.POSITIVE_INFINITY);
  const { level, internal } = current.characters;
  if (!findFloorInVicinity(body.eid, internal.levelStamp, level, probe, hit))
    for (let index = countInFocus(); index-- > 0; ) findFloor(level, subtrees[index], probe, hit);
  return hit.triangle !== NO_TRIANGLE;
}

/** Whether `probe` meets anything on its move. */
export function glanceAhead(hit: Hit): boolean {
  const { level, internal } = current.characters;
  resetHit(hit, 1);
  if (focus.hasSolid) findObstacle(hit);
  else if (!sweepVicinity(body.eid, internal.levelStamp, level, probe, hit))
    for (let index = countInFocus(); index-- > 0; ) sweepLevel(level, subtrees[index], probe, hit);
  return hit.rank < 1;
}
