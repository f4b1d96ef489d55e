import type { Motion } from '../../components/motion.js';
import { current } from '../state/current.js';
import { NEXT } from './neighbours.js';

/**
 * Lists in `internal.order` those of the first `count` `movers` who have a move, each after whoever is ahead of it and
 * leaving. That keeps convoys at speed. Returns how many. Only movers may have a move.
 */
export function orderMoves(moves: Motion, movers: ArrayLike<number>, count: number): number {
  const { order, firstLink, isMarked } = current.characters.internal;
  let ordered = 0;
  // A depth-first search, whose stack grows down from the far end of the same array.
  let top = order.length;
  for (let index = 0; index < count; index++) {
    const eid = movers[index];
    if (isMarked[eid] || (moves.x[eid] === 0 && moves.z[eid] === 0)) continue;
    if (firstLink[eid] === 0) {
      order[ordered++] = eid;
      continue;
    }
    isMarked[eid] = 1;
    order[--top] = eid;
    while (top < order.length) {
      const leader = findLeader(moves, order[top]);
      if (leader === 0) order[ordered++] = order[top++];
      else {
        isMarked[leader] = 1;
        order[--top] = leader;
      }
    }
  }
  for (let index = 0; index < ordered; index++) isMarked[order[index]] = 0;
  return ordered;
}

/** A neighbour that is not yet marked as ordered, ahead and leaving, or 0. */
function findLeader(moves: Motion, eid: number): number {
  const { internal, Position } = current.characters;
  const { links, isMarked, isActive } = internal;
  for (let link = internal.firstLink[eid]; link !== 0; link = links[link + NEXT]) {
    const other = links[link];
    if (isMarked[other] || !isActive[other]) continue;
    const wayX = Position.x[other] - Position.x[eid];
    const wayZ = Position.z[other] - Position.z[eid];
    if (moves.x[eid] * wayX + moves.z[eid] * wayZ > 0 && moves.x[other] * wayX + moves.z[other] * wayZ > 0)
      return other;
  }
  return 0;
}
