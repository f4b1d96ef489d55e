import { Point } from '../../levels/probe.js';
import { advance, obstacle } from './advance.js';
import { body, markPlace, probe, returnTo } from './body.js';
import { reportBump } from './bumps.js';
import { climbCrease, climbObstacle } from './climb.js';
import { meetsLastWall } from './lastWall.js';
import { type Plane, SLIDE_ROUNDS } from './planes.js';
import { addWall, clearWalls, deflect, findCorner, stopAtWall, walls } from './walls.js';

/** The metres that the body is to travel across this tick, and the part of them that `slide` carries out. */
export const wish = new Point();
export const stride = new Point();

/** Metres. A slide along a rim leans out by this, or rounding would take it in again. */
const RIM_CLEARANCE = 1e-6;

/** What is left of the stride, before any wall has bent it. */
const rest = new Point();
const beforeClimb = new Point();

/**
 * Collide and slide, starting along any rims that are in `walls` already. Each slide is the original stride projected
 * on the newest wall, and one that enters an earlier wall is not made, so corners are still.
 * Returns whether it climbed.
 */
export function slide(mayClimb: boolean): boolean {
  const rims = walls.count;
  rest.x = stride.x;
  rest.z = stride.z;
  if (!setOff(rims)) return false;
  let hasClimbed = false;
  for (let round = 0; round < SLIDE_ROUNDS; round++) {
    const isAtLastWall = round === 0 && body.isSliding && meetsLastWall();
    if (!isAtLastWall && !advance()) break;
    rest.x *= 1 - body.travelled;
    rest.z *= 1 - body.travelled;
    const wall = addWall(obstacle);
    if (mayClimb && !hasClimbed && !wall.isCharacter && tryClimb(wall)) {
      hasClimbed = true;
      clearWalls(rims);
      if (setOff(rims)) continue;
      break;
    }
    reportBump(obstacle, wish);
    body.isSliding = true;
    if (!wall.isCharacter) stopAtWall();
    if (!deflect(rest) || findCorner()) break;
  }
  if (hasClimbed && body.x === beforeClimb.x && body.z === beforeClimb.z) returnTo(beforeClimb);
  return hasClimbed;
}

/** Sets the move to `rest`, along the newest rim if there is one. Returns false if there is no way on. */
function setOff(rims: number): boolean {
  probe.setMove(rest.x, 0, rest.z);
  if (rims === 0) return true;
  if (!deflect(rest) || findCorner()) return false;
  probe.moveX += walls.list[rims - 1].flatX * RIM_CLEARANCE;
  probe.moveZ += walls.list[rims - 1].flatZ * RIM_CLEARANCE;
  return true;
}

function tryClimb(wall: Plane): boolean {
  markPlace(beforeClimb);
  if (climbObstacle(rest)) return true;
  const corner = walls.count > 1 && deflect(rest) ? findCorner() : undefined;
  return corner !== undefined && climbCrease(wall, corner, rest);
}
