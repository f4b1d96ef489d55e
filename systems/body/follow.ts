import { ROUNDING } from '../../levels/floor.js';
import { copyHit, Hit, Point } from '../../levels/probe.js';
import { current } from '../state/current.js';
import { STRIDE } from '../state/memo.js';
import { LEAST_UP } from '../vicinity/fill.js';
import { obstacle } from './advance.js';
import { body, markPlace, origin, probe, returnTo, SKIN } from './body.js';
import { UPRIGHT } from './bumps.js';
import { aimAtLegs, findRim, floor, hoverOverFloor, RAY_SLACK, reachFloor, recordAirborne } from './footing.js';
import { findGround } from './surroundings.js';
import { Ending, hasMetHead, moveVertically, vertical } from './vertical.js';

/** What the body found at the end of a stride. */
export enum Footing {
  Found = 0,
  None = 1,
  /** There is a floor in its legs, but `obstacle` leaves no room to stand on it. The body is as high as it can get. */
  NoRoom = 2,
}

/**
 * One who stands near the bottom of a wedge stays put, unless that is this many radii further down than across: each
 * trial ends a little differently.
 */
const SETTLED = 0.2;

const other = new Hit();
const beforeWedge = new Point();

/** Puts a grounded body that has come from `origin` back on the ground, if there is any in reach: see `floor`. */
export function followGround(): Footing {
  aimAtLegs();
  probe.low -= body.snap;
  if (!findGround(floor) || !isInReach()) return findOtherFooting();
  if (isSuddenDrop()) {
    if (isFloorHidden()) return findOtherFooting();
    bridgeCrack();
  }
  return stepToFloor() ? Footing.Found : Footing.NoRoom;
}

/** The ray has found nothing to stand on. */
function findOtherFooting(): Footing {
  const { y } = body;
  if (findRim() && isInReach() && stepToFloor()) return Footing.Found;
  body.y = y;
  if (findRimBehind() && isInReach() && stepToFloor()) return Footing.Found;
  body.y = y;
  return settleInWedge() ? Footing.Found : Footing.None;
}

export function leaveGround(): void {
  body.isGrounded = false;
  recordAirborne(current.characters, body.eid);
}

/** Lifts an airborne body whose legs have run into a floor. */
export function liftOntoGround(): Footing {
  aimAtLegs();
  probe.low = body.y;
  const { solidCode } = current.characters.internal;
  if (!findGround(floor) || solidCode?.isOutrunning(floor.entity)) return Footing.None;
  const { y } = body;
  if (!reachFloor()) return Footing.NoRoom;
  current.characters.Ground.stepped[body.eid] += body.y - y;
  return Footing.Found;
}

/** Returns false if a rise was blocked. A blocked descent leaves the body standing on whatever blocked it. */
function stepToFloor(): boolean {
  const isLowering = floor.y < body.y;
  if (reachFloor()) return true;
  if (isLowering) slipToFloor();
  return isLowering;
}

/** An edge may be the next stair, and holds the body. A steep face holds it only while it stands still. */
function slipToFloor(): void {
  if (!obstacle.onFace || strideLength() === 0) return;
  copyHit(floor, other);
  vertical.y = floor.y - body.y;
  if (moveVertically() !== Ending.Landed) copyHit(other, floor);
}

/** Metres across from `origin` to the body. */
function strideLength(): number {
  const wayX = body.x - origin.x;
  const wayZ = body.z - origin.z;
  return Math.sqrt(wayX * wayX + wayZ * wayZ);
}

function isInReach(): boolean {
  return body.y - floor.y <= body.knee || isLongDropInReach();
}

/** `body.snap` allows for the steepest slope. Only one that is there, the old or the new, leads down by more than a step. */
function isLongDropInReach(): boolean {
  const { Ground, Collider } = current.characters;
  const drop = body.y - floor.y - RAY_SLACK;
  if (drop <= Collider.stepHeight[body.eid]) return true;
  return drop <= hoverOverFloor() + strideLength() / Math.min(floor.normalY, Ground.normalY[body.eid]);
}

/** Whether `floor` is lower than any walkable slope explains. */
function isSuddenDrop(): boolean {
  const wayX = body.x - origin.x;
  const wayZ = body.z - origin.z;
  const drop = Math.max(0, body.y - floor.y - body.hover - SKIN);
  return drop * drop > (wayX * wayX + wayZ * wayZ) * body.maxRise * body.maxRise;
}

/** Whether the ray reached `floor` through a steep face, such as the bevel of a stair that stands on that floor. */
function isFloorHidden(): boolean {
  probe.minUp = LEAST_UP;
  const isHidden = findGround(other) && other.y > floor.y + SKIN;
  probe.minUp = body.minUp;
  return isHidden;
}

/** If the old level goes on just ahead of a sudden drop, the body stays up there. */
function bridgeCrack(): void {
  const length = strideLength();
  const slope = length * body.maxRise + SKIN;
  aimAtLegs();
  probe.high = Math.min(probe.high, body.y + slope);
  probe.low = body.y - slope;
  probe.radius = STRIDE * body.radius;
  if (length > 0) {
    probe.radius /= 2;
    probe.x += ((body.x - origin.x) * probe.radius) / length;
    probe.z += ((body.z - origin.z) * probe.radius) / length;
  }
  if (findGround(other)) copyHit(other, floor);
}

/**
 * Looks for a rim that needs no step up. The legs may wade into a steep face until the feet sphere meets it, as they
 * do where a floor runs on under it: the deeper they are in, the further back the rim can be.
 */
function findRimBehind(): boolean {
  aimAtLegs();
  probe.minUp = UPRIGHT;
  const wade = findGround(other) ? (other.y - body.y) / Math.max(body.maxRise, UPRIGHT) : 0;
  probe.minUp = body.minUp;
  // One who stands must not rise at all: that shortens the reach, which may lose the rim again.
  probe.high = Math.min(probe.high, body.y + strideLength() * body.maxRise + ROUNDING);
  probe.low -= body.snap;
  probe.radius = STRIDE * body.radius + Math.max(wade, 0);
  return findGround(floor);
}

/**
 * With no floor in reach, the body still stands if it cannot fall: in a gully, or where a fall would only slide it back
 * onto the ground that it has just left.
 */
function settleInWedge(): boolean {
  const isStanding = strideLength() === 0;
  markPlace(beforeWedge);
  // The fall is tried only until the feet sphere is where the soles were: what lies deeper holds nobody up.
  // It goes a stride at a time, or a slide could skip a narrow floor that the real fall will find.
  let left = body.snap + body.radius;
  let ending: Ending;
  do {
    vertical.y = -Math.min(left, STRIDE * body.radius);
    left += vertical.y;
    ending = moveVertically();
  } while (left > 0 && ending < Ending.Wedged && !hasMetHead());
  const sideways = Math.abs(body.x - beforeWedge.x) + Math.abs(body.z - beforeWedge.z);
  const isWedged = ending === Ending.Wedged && sideways <= STRIDE * body.radius && beforeWedge.y - body.y <= body.snap;
  const isTurnedBack =
    ending === Ending.Landed && !hasMetHead() && body.y >= beforeWedge.y - sideways * body.maxRise - SKIN;
  const isAsGoodAsSettled = isStanding && beforeWedge.y - body.y - sideways < SETTLED * body.radius;
  if (!isWedged || isAsGoodAsSettled) returnTo(beforeWedge);
  // Either way it is not on that floor, and must not walk by its slope.
  floor.normalX = floor.normalZ = 0;
  floor.normalY = 1;
  return isWedged || isTurnedBack;
}
