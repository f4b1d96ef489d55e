import type { FloatArray } from '../../components/vector.js';
import { PARALLEL } from '../../levels/sweep.js';
import { Known, STRIDE } from '../state/memo.js';
import type { Characters } from '../world.js';
import { advance, isCharacter, obstacle } from './advance.js';
import { body, markPlace, origin, Point, probe, returnTo } from './body.js';
import { reportBump } from './bumps.js';
import { climbCrease, climbObstacle } from './climb.js';
import { Footing, followGround, liftOntoGround } from './follow.js';
import { addPlane, type Plane, Planes, SLIDE_ROUNDS } from './planes.js';
import { findRimWall, rimWall } from './rim.js';

/** The input of `walk` and `glide`: the metres to travel across. */
export const wish = new Point();

/** Strides grow longer beyond this many, 600 m for the default size, so that no speed makes a tick endless. */
const MOST_STRIDES = 4096;
/** A stride is tried again along this many rims. */
const MOST_RIMS = 2;
/** Metres. A slide along a rim leans out by this, or rounding would take it in again. */
const RIM_CLEARANCE = 1e-6;

const stride = new Point();
/** What is left of the stride, before any wall has bent it. */
const rest = new Point();
const beforeClimb = new Point();
const walls = new Planes();

/**
 * Carries out `wish` in strides, and follows the ground after each. Steps then depend on neither speed nor tick rate.
 * Returns how many it took.
 */
export function walk(characters: Characters): number {
  const lengthSquared = wish.x * wish.x + wish.z * wish.z;
  const longest = STRIDE * body.radius;
  let strides = 1;
  stride.x = wish.x;
  stride.z = wish.z;
  if (!(lengthSquared <= longest * longest)) {
    strides = Math.min(Math.ceil(Math.sqrt(lengthSquared) / longest), MOST_STRIDES) | 0;
    stride.x /= strides;
    stride.z /= strides;
  }
  let taken = 0;
  while (taken < strides && takeStride(characters)) taken++;
  return taken;
}

/** Carries out `wish` in one go, at one height. */
export function glide(characters: Characters): void {
  stride.x = wish.x;
  stride.z = wish.z;
  walls.count = 0;
  slide(characters, false);
}

/** Returns false if it got nowhere. */
function takeStride(characters: Characters): boolean {
  markPlace(origin);
  for (let rims = 0; rims <= MOST_RIMS; rims++) {
    walls.count = rims;
    slide(characters, body.isGrounded);
    if (body.x === origin.x && body.z === origin.z) return false;
    const footing = body.isGrounded ? followGround(characters) : liftOntoGround(characters);
    if (footing !== Footing.NoRoom) {
      if (body.isGrounded) body.known |= Known.Footed;
      return true;
    }
    if (!findRimWall(characters)) {
      body.y = origin.y;
      return true;
    }
    reportBump(characters, obstacle, wish);
    returnTo(origin);
    walls.count = rims;
    addPlane(walls, rimWall);
    if (!isCharacter(obstacle)) stopAtWall(characters);
  }
  return false;
}

/** Collide and slide. Walls are taken as upright, so a narrowing space never presses the body up or down. */
function slide(characters: Characters, mayClimb: boolean): void {
  rest.x = stride.x;
  rest.z = stride.z;
  probe.setMove(rest.x, 0, rest.z);
  if (walls.count > 0 && !deflectAlongRim()) return;
  const rims = walls.count;
  let hasClimbed = false;
  for (let round = 0; round < SLIDE_ROUNDS && advance(characters); round++) {
    rest.x *= 1 - obstacle.travelled;
    rest.z *= 1 - obstacle.travelled;
    const wall = addPlane(walls, obstacle);
    const canClimb = mayClimb && !hasClimbed && !wall.isCharacter;
    if (canClimb) markPlace(beforeClimb);
    if (canClimb && tryClimb(characters, wall)) {
      hasClimbed = true;
      walls.count = rims;
      probe.setMove(rest.x, 0, rest.z);
      if (rims > 0 && !deflectAlongRim()) break;
      continue;
    }
    reportBump(characters, obstacle, wish);
    if (!wall.isCharacter) stopAtWall(characters);
    if (deflect() || (probe.moveX === 0 && probe.moveZ === 0)) break;
  }
  if (hasClimbed && body.x === beforeClimb.x && body.z === beforeClimb.z) returnTo(beforeClimb);
}

function tryClimb(characters: Characters, wall: Plane): boolean {
  if (climbObstacle(characters, rest)) return true;
  const corner = walls.count > 1 ? deflect() : undefined;
  return corner !== undefined && climbCrease(characters, wall, corner, rest);
}

/** Sets the move to `rest` projected on the newest wall. Returns an earlier wall that this enters: a corner. */
function deflect(): Plane | undefined {
  const { flatX, flatZ } = walls.list[walls.count - 1];
  const into = Math.min(0, rest.x * flatX + rest.z * flatZ);
  probe.setMove(rest.x - into * flatX, 0, rest.z - into * flatZ);
  for (let index = 0; index < walls.count - 1; index++) {
    const wall = walls.list[index];
    if (probe.moveX * wall.flatX + probe.moveZ * wall.flatZ < -PARALLEL) return wall;
  }
  return undefined;
}

function deflectAlongRim(): boolean {
  if (deflect() || Math.abs(probe.moveX) + Math.abs(probe.moveZ) < 10 * RIM_CLEARANCE) return false;
  probe.moveX += walls.list[walls.count - 1].flatX * RIM_CLEARANCE;
  probe.moveZ += walls.list[walls.count - 1].flatZ * RIM_CLEARANCE;
  return true;
}

/** Takes what runs into the newest wall out of the body's velocities. */
function stopAtWall({ Velocity, Ride, Ground, internal }: Characters): void {
  clipVelocity(Velocity.x, Velocity.z);
  if (internal.pieces.roster.top > 0 && Ground.entity[body.eid] === 0) clipVelocity(Ride.velocityX, Ride.velocityZ);
}

function clipVelocity(xs: FloatArray, zs: FloatArray): void {
  const { eid } = body;
  const { flatX, flatZ } = walls.list[walls.count - 1];
  const into = Math.min(0, xs[eid] * flatX + zs[eid] * flatZ);
  const x = xs[eid] - into * flatX;
  const z = zs[eid] - into * flatZ;
  let isCornered = false;
  for (let index = 0; index < walls.count - 1; index++) {
    const wall = walls.list[index];
    isCornered ||= !wall.isCharacter && x * wall.flatX + z * wall.flatZ < -RIM_CLEARANCE;
  }
  xs[eid] = isCornered ? 0 : x;
  zs[eid] = isCornered ? 0 : z;
}
