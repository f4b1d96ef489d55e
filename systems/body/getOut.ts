import { Hit, Point, resetHit } from '../../levels/probe.js';
import { aimAtSpheres, body, markPlace, probe, returnTo, TOUCH } from './body.js';
import { aimAtLegs } from './footing.js';
import { isOverlapping, Leeway, pushOut } from './pushOut.js';
import { findGround, findObstacle } from './surroundings.js';

const start = new Point();
const found = new Hit();

/**
 * Pushes the body out, unless that would take its spine through something or press its legs into a floor. Returns
 * whether it is clear.
 */
export function getOut(): boolean {
  if (!isOverlapping()) return true;
  return (!body.isGrounded && tryPushOut(Leeway.UpAndDown)) || tryPushOut(Leeway.Up);
}

function tryPushOut(leeway: Leeway): boolean {
  markPlace(start);
  if (!pushOut(leeway)) return false;
  aimAtLegs();
  const isSunk = body.y < start.y && findGround(found) && found.y > body.y;
  if (!isSunk && !hasCrossedLevel()) return true;
  returnTo(start);
  return false;
}

function hasCrossedLevel(): boolean {
  aimAtSpheres();
  probe.x = start.x;
  probe.z = start.z;
  probe.low += start.y - body.y;
  probe.high += start.y - body.y;
  probe.radius = TOUCH;
  probe.setMove(body.x - start.x, body.y - start.y, body.z - start.z);
  resetHit(found, 1);
  findObstacle(found);
  if (found.rank > 0) return found.rank < 1;
  // What the spine was in to begin with does not count, but hides what does. The spine's middle never has to cross it.
  probe.low = probe.high = (probe.low + probe.high) / 2;
  resetHit(found, 1);
  findObstacle(found);
  return found.rank < 1;
}
