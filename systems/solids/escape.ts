import { Point } from '../../levels/probe.js';
import { loadMover, runsIntoNeighbour } from '../body/advance.js';
import { ALL_SOLIDS, aimAtSpheres, body, EVERYTHING, markPlace, probe, returnTo } from '../body/body.js';
import { getOut } from '../body/getOut.js';
import { isOverlapping, overlap } from '../body/pushOut.js';
import { findOverlap } from '../body/surroundings.js';
import { current } from '../state/current.js';
import { Known } from '../state/memo.js';
import { carryOutForcedMoves, forceWayFrom, Round } from './force.js';

// The part of `depenetrationSystem` that deals with solids.

const start = new Point();
const exit = new Point();

/**
 * `getOut`, in a world with solids. Only the base level may push a body into its neighbours: those who stand in the way
 * out of a solid are shoved aside first, and if they cannot be, there is no room.
 */
export function getOutOfSolids(): boolean {
  const { eid } = body;
  for (let round = 0; isInSolid(); round++) {
    loadMover(eid);
    markPlace(start);
    if (!getOut()) return false;
    if (!hasRunIntoNeighbour()) return true;
    if (round === Round.Crush) {
      returnTo(start);
      return false;
    }
    forceWayFrom(start);
    carryOutForcedMoves(round);
    loadMover(eid);
  }
  return (body.known & Known.Clear) !== 0 || getOut();
}

function isInSolid(): boolean {
  body.scope = ALL_SOLIDS;
  const isInside = isOverlapping();
  body.scope = EVERYTHING;
  return isInside;
}

function hasRunIntoNeighbour(): boolean {
  markPlace(exit);
  returnTo(start);
  probe.setMove(exit.x - start.x, exit.y - start.y, exit.z - start.z);
  const isBlocked = runsIntoNeighbour();
  returnTo(exit);
  return isBlocked;
}

/** Whether the crusher is anywhere between the soles and the crown. */
export function isStillCrushed(): boolean {
  body.scope = current.characters.Status.crusher[body.eid];
  aimAtSpheres();
  probe.low = body.y + body.radius;
  const isInside = findOverlap(overlap);
  body.scope = EVERYTHING;
  return isInside;
}
