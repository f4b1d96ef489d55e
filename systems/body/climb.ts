import { copyHit, Hit, type Point } from '../../levels/probe.js';
import { advance, obstacle } from './advance.js';
import { body, origin, probe, SKIN } from './body.js';
import { UPRIGHT } from './bumps.js';
import { aimAtLegs, findRim, RAY_SLACK } from './footing.js';
import { crease, findCrease, type Plane } from './planes.js';
import { findGround } from './surroundings.js';

// Ways up for a grounded body whose feet sphere has met the level before its ray could. Each lifts the body, and sets
// `rest`, what is left of the stride, to go on from there. None rides up an edge, or the step height would not be exact.

/** The share of the way by which the rays for a tread stop short of the contact: barely, then clear of any bevel. */
const NEAR_CONTACT = 0.05;
const CLEAR_OF_BEVEL = 0.4;

const tread = new Hit();
const blocker = new Hit();

/** Gets over `obstacle` if it is the second of two steps, or a slope that can be walked. */
export function climbObstacle(rest: Point): boolean {
  const isLow = obstacle.normalY > UPRIGHT || obstacle.top <= body.y + 2 * body.knee + RAY_SLACK;
  if (!isLow || obstacle.normalY < -UPRIGHT) return false;
  if (obstacle.normalY >= body.minUp && standsBeforeObstacle() && isSlopeBelowContact()) {
    probe.setMove(0, -(obstacle.normalX * rest.x + obstacle.normalZ * rest.z) / obstacle.normalY, 0);
    return lift();
  }
  if (!findTread(NEAR_CONTACT) && !findTread(CLEAR_OF_BEVEL)) return false;
  probe.setMove(0, tread.y - body.y, 0);
  return lift();
}

/** Follows the crease between two planes if it is a gully that can be walked up. */
export function climbCrease(a: Plane, b: Plane, rest: Point): boolean {
  if (a.isCharacter || b.isCharacter || Math.min(a.normalY, b.normalY) < -UPRIGHT || !findCrease(a, b)) return false;
  const runSquared = crease.x * crease.x + crease.z * crease.z;
  const along = (rest.x * crease.x + rest.z * crease.z) / runSquared;
  const isGully = (a.normalX * crease.z - a.normalZ * crease.x) * (b.normalX * crease.z - b.normalZ * crease.x) < 0;
  if (!isGully || runSquared < body.minUp * body.minUp || along <= 0) return false;
  if (!(a.onFace && b.onFace) && hasFloor()) return false;
  rest.x = crease.x * along;
  rest.z = crease.z * along;
  probe.setMove(0, crease.y * along, 0);
  return lift();
}

function hasFloor(): boolean {
  aimAtLegs();
  probe.low -= body.snap;
  return findRim();
}

/** Makes the move in `probe` whole, or leaves the body and `obstacle` as they were. */
function lift(): boolean {
  const { y } = body;
  copyHit(obstacle, blocker);
  if (!advance()) return true;
  body.y = y;
  copyHit(blocker, obstacle);
  return false;
}

/** The obstacle's plane passes under the place where the stride began, as a slope's does and a bevel's does not. */
function standsBeforeObstacle(): boolean {
  const { x, y, z, normalX, normalY, normalZ } = obstacle;
  return normalX * (origin.x - x) + normalY * (origin.y - y) + normalZ * (origin.z - z) > -SKIN;
}

function aimShortOfContact(share: number): void {
  aimAtLegs();
  probe.x += (obstacle.x - body.x) * (1 - share);
  probe.z += (obstacle.z - body.z) * (1 - share);
}

function isSlopeBelowContact(): boolean {
  aimShortOfContact(NEAR_CONTACT);
  probe.high = obstacle.y + SKIN;
  probe.low = obstacle.y - NEAR_CONTACT * body.radius * body.maxRise - SKIN;
  return findGround(tread);
}

/** Looks for a step between the body and the obstacle. Ground that merely slopes up to the obstacle is none. */
function findTread(share: number): boolean {
  aimShortOfContact(share);
  probe.low = body.y + SKIN;
  if (!findGround(tread)) return false;
  const { x, y, z, normalX, normalY, normalZ } = tread;
  return normalX * (body.x - x) + normalY * (body.y - y) + normalZ * (body.z - z) < -RAY_SLACK - SKIN;
}
