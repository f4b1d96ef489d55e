import { current } from '../state/current.js';
import { Region } from '../vicinity/slots.js';
import { body, probe } from './body.js';

/** A region reaches this many ticks ahead of the character, but no more than this many radii. */
const LOOK_AHEAD_TICKS = 16;
const LOOK_AHEAD_RADII = 6;
/** A sweep downward is often the first of several. A region has room for this many. */
const DESCENTS_AHEAD = 5;
/** The room round the character in a region, in radii. */
const SIDE_ROOM = 0.5;
const HEAD_ROOM = 1;
const FOOT_ROOM = 0.4;
/** Radii by which the floors stop short of the region's sides. */
const FLOOR_INSET = 0.9;
/** A query that travels more radii than this would spoil the cache for the short ones after it. */
const LONGEST_CACHED_MOVE = 8;

/** The result of `planRegion`. */
export const region = new Region();

/** Works out the space that the body is about to use. Returns false if `probe` is too long to be worth caching for. */
export function planRegion(): boolean {
  const { Velocity, Ground, dt, gravity } = current.characters;
  const { eid, radius, knee } = body;
  const { x, z, moveX, moveY, moveZ } = probe;
  const drop = Math.max(0, body.y - body.snap - probe.low);
  if (!(Math.abs(moveX) + Math.abs(moveY) + Math.abs(moveZ) + drop < LONGEST_CACHED_MOVE * radius)) return false;

  const velocityX = Velocity.x[eid];
  const velocityZ = Velocity.z[eid];
  const velocityY = body.isGrounded
    ? -(Ground.normalX[eid] * velocityX + Ground.normalZ[eid] * velocityZ)
    : Velocity.y[eid];
  const speed = Math.abs(velocityX) + Math.abs(velocityY) + Math.abs(velocityZ);
  const seconds = Math.min(LOOK_AHEAD_TICKS * dt, (LOOK_AHEAD_RADII * radius) / speed);
  const aheadX = velocityX * seconds;
  const aheadY = velocityY * seconds;
  const aheadZ = velocityZ * seconds;
  const sag = body.isGrounded ? 0 : (gravity * seconds * seconds) / 2;
  // A ray may be cast beside the body, whose spheres the region must hold too.
  const side = (SIDE_ROOM + (probe.radius < radius ? 2 : 1)) * radius;
  const lowest = body.y + Math.min(0, aheadY - sag, DESCENTS_AHEAD * moveY);
  const highest = body.y + Math.max(0, aheadY, moveY);
  region.minX = x + Math.min(0, aheadX, moveX) - side;
  region.maxX = x + Math.max(0, aheadX, moveX) + side;
  region.minZ = z + Math.min(0, aheadZ, moveZ) - side;
  region.maxZ = z + Math.max(0, aheadZ, moveZ) + side;
  region.inset = FLOOR_INSET * radius;
  region.minY = lowest - body.snap - drop - HEAD_ROOM * radius;
  region.floorsHigh = highest + knee + HEAD_ROOM * radius;
  region.wallsLow = lowest + knee - FOOT_ROOM * radius;
  region.maxY = highest + body.height + HEAD_ROOM * radius;
  return true;
}
