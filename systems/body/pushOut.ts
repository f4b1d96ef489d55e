import { copyHit, Hit, Point } from '../../levels/probe.js';
import { aimAtSpheres, body, markPlace, returnTo, TOUCH } from './body.js';
import { findOverlap } from './surroundings.js';

/** Which way the body may be pushed besides across. */
export enum Leeway {
  None = 0,
  Up = 1,
  UpAndDown = 2,
}

const MOST_DEMANDS = 8;
/** Enough to work out of a corner of 15°. */
const SOLVER_ROUNDS = 64;
/** Metres: just more than a sweep needs to start from. */
const CLEARANCE = 1.2 * TOUCH;

/** The last thing that `isOverlapping` found. */
export const overlap = new Hit();
/** The shift has to go at least `rank` metres along the normal of each. The last only takes the one too many. */
const demands = Array.from({ length: MOST_DEMANDS + 1 }, () => new Hit());
const start = new Point();
const shift = new Point();

export function isOverlapping(): boolean {
  aimAtSpheres();
  return findOverlap(overlap);
}

/** Shifts the body, unswept, out of whatever is in its scope. Returns false, and leaves it, if there is no room. */
export function pushOut(leeway: Leeway): boolean {
  markPlace(start);
  shift.x = shift.y = shift.z = 0;
  for (let count = 0; isOverlapping(); count++) {
    const { normalX, normalY, normalZ, rank } = overlap;
    copyHit(overlap, demands[count]);
    demands[count].rank = normalX * shift.x + normalY * shift.y + normalZ * shift.z - rank + CLEARANCE;
    body.known = 0;
    if (count === MOST_DEMANDS || !meetDemands(count + 1, leeway)) {
      returnTo(start);
      return false;
    }
    body.x = start.x + shift.x;
    body.y = start.y + shift.y;
    body.z = start.z + shift.z;
  }
  return true;
}

/** Meets each demand in turn, until a round changes nothing. Returns whether the shift has changed. */
function meetDemands(count: number, leeway: Leeway): boolean {
  for (let round = 0; round < SOLVER_ROUNDS; round++) {
    const { x, y, z } = shift;
    for (let index = 0; index < count; index++) {
      const { normalX, normalY, normalZ, rank } = demands[index];
      const lack = rank - (normalX * shift.x + normalY * shift.y + normalZ * shift.z);
      if (lack < CLEARANCE / 8) continue;
      shift.x += normalX * lack;
      shift.z += normalZ * lack;
      if (leeway !== Leeway.None) shift.y += normalY * lack;
      if (leeway === Leeway.Up) shift.y = Math.max(shift.y, 0);
    }
    if (shift.x === x && shift.y === y && shift.z === z) return round > 0;
  }
  return true;
}
