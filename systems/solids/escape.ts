import { Point } from '../../levels/probe.js';
import { loadMover, runsIntoNeighbour } from '../body/advance.js';
import { ALL_SOLIDS, aimAtSpheres, body, EVERYTHING, markPlace, probe, returnTo } from '../body/body.js';
import { getOut } from '../body/getOut.js';
import { isOverlapping, overlap } from '../body/pushOut.js';
import { findOverlap } from '../body/surroundings.js';
import { Known } from '../state/memo.js';
import type { Characters } from '../world.js';
import { carryOutForcedMoves, forceWayFrom, PUSH_ROUNDS } from './force.js';

// The part of `depenetrationSystem` that deals with solids.

const start = new Point();
const exit = new Point();

/**
 * `getOut`, in a world with solids. Only the base level may push a body into its neighbours: those who stand in the way
 * out of a solid are shoved aside first, and if they cannot be, there is no room.
 */
export function getOutOfSolids(characters: Characters): boolean {
  const { eid } = body;
  for (let round = 0; isInSolid(characters); round++) {
    loadMover(characters, eid);
    markPlace(start);
    if (!getOut(characters)) return false;
    if (!hasRunIntoNeighbour(characters)) return true;
    if (round === PUSH_ROUNDS) {
      returnTo(start);
      return false;
    }
    forceWayFrom(characters, start);
    carryOutForcedMoves(characters, round);
    loadMover(characters, eid);
  }
  return (body.known & Known.Clear) !== 0 || getOut(characters);
}

function isInSolid(characters: Characters): boolean {
  body.scope = ALL_SOLIDS;
  const isInside = isOverlapping(characters);
  body.scope = EVERYTHING;
  return isInside;
}

function hasRunIntoNeighbour(characters: Characters): boolean {
  markPlace(exit);
  returnTo(start);
  probe.setMove(exit.x - start.x, exit.y - start.y, exit.z - start.z);
  const isBlocked = runsIntoNeighbour(characters);
  returnTo(exit);
  return isBlocked;
}

/** Whether the crusher is anywhere between the soles and the crown. */
export function isStillCrushed(characters: Characters): boolean {
  body.scope = characters.Status.crusher[body.eid];
  aimAtSpheres();
  probe.low = body.y + body.radius;
  const isInside = findOverlap(characters, overlap);
  body.scope = EVERYTHING;
  return isInside;
}
