import { copyHit, Hit, NO_TRIANGLE, Point } from '../../levels/probe.js';
import { PARALLEL } from '../../levels/sweep.js';
import { current } from '../state/current.js';
import { STRIDE } from '../state/memo.js';
import { advance, isCharacter, obstacle } from './advance.js';
import { body, markPlace, origin, probe, returnTo, SKIN } from './body.js';
import { reportBump, UPRIGHT } from './bumps.js';
import { aimAtLegs, findRim, floor, hoverOverFloor, reachFloor, tryReachFloor } from './footing.js';
import { addPlane, crease, findCrease, type Plane, Planes, SLIDE_ROUNDS } from './planes.js';
import { findGround } from './surroundings.js';

/** How a rise or a fall ended. After the last three, `floor` describes what is under the body. */
export enum Ending {
  Free = 0,
  /** Stopped by a ceiling, or by heads. */
  Stopped = 1,
  Sliding = 2,
  /** Held up by the level where there is no floor, as in a gully. */
  Wedged = 3,
  Landed = 4,
}

/** The input of `moveVertically`: `y` is the metres to rise, or to fall if negative. */
export const vertical = new Point();

/** A normal that points down by more than this is a ceiling's, and ends a jump. The cosine of 45°. */
const CEILING = 0.7;
/** The least share of a fall that turns sideways on a head or an edge, so that nobody balances there. */
export const TOPPLE = 0.3;
/** The sine of 20°. A crease between edges has no face to stand on, so it holds only if it is this flat. */
const FLAT_CREASE = 0.34;

/** What holds the body up or makes it slide. */
const support = new Hit();
const NO_SLOPE = new Point();
const planes = new Planes();
/** What is left of the rise, before any plane has bent it. */
const rest = new Point();
const beforeSlide = new Point();

/** Rises or falls by `vertical.y`, sliding round what is in the way, and lands if there is ground. */
export function moveVertically(): Ending {
  const isFalling = vertical.y <= 0;
  const start = body.y;
  planes.count = 0;
  if (isFalling && findLanding(true)) {
    const isInFloor = hasLegsInFloor();
    if (tryReachFloor() || isInFloor) return Ending.Landed;
  }

  let ending: Ending = Ending.Free;
  rest.y = start + vertical.y - body.y;
  probe.setMove(0, rest.y, 0);
  for (let round = 0; round < SLIDE_ROUNDS; round++) {
    markPlace(beforeSlide);
    const isBlocked = advance();
    if (isBlocked) {
      rest.y *= 1 - body.travelled;
      addPlane(planes, obstacle, NO_SLOPE);
      if (!isFalling || isCharacter(obstacle)) reportBump(obstacle, vertical);
      else if (obstacle.normalY > UPRIGHT) ending = Ending.Sliding;
      if (!isCharacter(obstacle) && (ending !== Ending.Sliding || obstacle.normalY > UPRIGHT))
        copyHit(obstacle, support);
    } else if (round > 0 && isFalling) {
      // A slide leaves an edge on its tangent. Left up there, the body could walk back onto the edge in every tick.
      probe.setMove(0, rest.y - probe.moveY, 0);
      advance();
    }
    if (round > 0 && (body.x !== beforeSlide.x || body.z !== beforeSlide.z)) {
      const stood = standAfterSlide(isFalling);
      if (stood !== Ending.Free) return stood;
    }
    if (!isBlocked) return withSupport(ending);
    if (!deflect()) return endStuck(isFalling);
  }
  // Out of rounds: a fast slide over many faces goes on in the next tick.
  return Math.abs(body.y - start) > SKIN ? withSupport(ending) : endStuck(isFalling);
}

function endStuck(isFalling: boolean): Ending {
  return withSupport(isFalling && !hasMetHead() ? Ending.Wedged : Ending.Stopped);
}

/** Looks for ground between the knee and the soles, or on down to where the whole fall would take them. */
function findLanding(isWholeFall: boolean): boolean {
  aimAtLegs();
  const soles = probe.low + (isWholeFall ? vertical.y : 0);
  // The ray looks further, so that the uphill side of a slope that it is about to reach is not taken for a rim.
  probe.low = soles - body.hover - STRIDE * body.radius * body.maxRise;
  if (!findGround(floor)) {
    probe.low = soles - body.hover;
    if (!findRim() || isLeavingRim()) return false;
  }
  return soles - floor.y <= hoverOverFloor();
}

/** One who falls is not pulled back up onto a rim that it is moving away from: it would walk off again, for ever. */
function isLeavingRim(): boolean {
  const { Motion } = current.characters;
  const toward = Motion.x[body.eid] * (floor.x - body.x) + Motion.z[body.eid] * (floor.z - body.z);
  return toward < 0 && floor.y > origin.y + SKIN && !body.isGrounded;
}

/** Whether the ray itself, not a rim beside it, found `floor` above the soles. */
function hasLegsInFloor(): boolean {
  return floor.y > body.y && probe.radius === 0;
}

/** A slide may have carried the legs into a floor. Steps onto it, or takes the slide back if there is no room. */
function standAfterSlide(isFalling: boolean): Ending {
  if (!findLanding(false)) return Ending.Free;
  const isInFloor = hasLegsInFloor();
  if (!isFalling && !isInFloor) return Ending.Free;
  const { y } = body;
  if (reachFloor()) return isFalling ? Ending.Landed : Ending.Sliding;
  body.y = y;
  if (!isInFloor) return Ending.Free;
  returnTo(beforeSlide);
  return endStuck(isFalling && !isCharacter(obstacle));
}

/** Describes the support in `floor`. A wedge counts as level ground. */
function withSupport(ending: Ending): Ending {
  if (ending !== Ending.Sliding && ending !== Ending.Wedged) return ending;
  const isSliding = ending === Ending.Sliding;
  floor.normalX = isSliding ? support.normalX : 0;
  floor.normalY = isSliding ? support.normalY : 1;
  floor.normalZ = isSliding ? support.normalZ : 0;
  floor.triangle = NO_TRIANGLE;
  floor.entity = support.entity;
  floor.surface = support.surface;
  return ending;
}

/** Whether the last rise or fall slid on someone's head. Their side is a wall like any other. */
export function hasMetHead(): boolean {
  for (let index = 0; index < planes.count; index++) {
    if (planes.list[index].isCharacter && planes.list[index].normalY > 0) return true;
  }
  return false;
}

/** Sets the move that takes what is left of the rise along the newest plane, or a crease. Returns false if none does. */
function deflect(): boolean {
  const rise = rest.y;
  const plane = planes.list[planes.count - 1];
  const { normalX, normalY, normalZ, flatX, flatZ } = plane;
  if (rise > 0 && normalY < -CEILING) return false;
  const into = Math.min(0, rise * normalY);
  probe.setMove(-into * normalX, rise - into * normalY, -into * normalZ);
  if (rise < 0 && normalY * normalY > 1 - TOPPLE * TOPPLE) {
    probe.moveX -= rise * TOPPLE * (flatX === 0 && flatZ === 0 ? 1 : flatX);
    probe.moveZ -= rise * TOPPLE * flatZ;
  }

  const other = findEnteredPlane(plane);
  if (!other) return true;
  if (!findCrease(plane, other)) return false;
  const isOnCharacter = plane.isCharacter || other.isCharacter;
  const steepest = plane.onFace && other.onFace ? Math.sqrt(1 - body.minUp * body.minUp) : FLAT_CREASE;
  if (!isOnCharacter && crease.y <= (rise > 0 ? CEILING : steepest)) return false;
  const along = rise * (rise < 0 ? Math.max(crease.y, TOPPLE) : crease.y);
  probe.setMove(crease.x * along, crease.y * along, crease.z * along);
  return !findEnteredPlane(plane);
}

/** An earlier plane that the move would enter. */
function findEnteredPlane(newest: Plane): Plane | undefined {
  for (let index = 0; planes.list[index] !== newest; index++) {
    const plane = planes.list[index];
    if (plane.normalX * probe.moveX + plane.normalY * probe.moveY + plane.normalZ * probe.moveZ < -PARALLEL)
      return plane;
  }
  return undefined;
}
