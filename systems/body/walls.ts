import type { FloatArray } from '../../components/vector.js';
import { type Hit, Point } from '../../levels/probe.js';
import { PARALLEL } from '../../levels/sweep.js';
import { current } from '../state/current.js';
import { body, probe } from './body.js';
import { UPRIGHT } from './bumps.js';
import { addPlane, type Plane, Planes } from './planes.js';

// What one stride has run into. Each is taken as an upright wall, standing where it stops a body that keeps to the
// floor, so a narrowing space never presses the body up or down.

/** A normal that points less than this up or down is exactly upright, but for rounding. */
const PLUMB = 1e-7;
/** A slide that keeps less than this share of a move is not made: a contact's normal is no more exact than that. */
const LEAST_SLIDE = 0.006;
/** The same along a wall that leans, where the way of a slide changes with each triangle of the floor. */
const LEAST_LEANING_SLIDE = 0.06;
/** Metres per second. Less than this into a wall is rounding. */
const LEAST_SPEED = 1e-6;

export const walls = new Planes();
/** The rise per metre that slides keep to: the floor's, once a wall that leans has made it matter. */
const slope = new Point();

/** Forgets all walls but the first `count`. */
export function clearWalls(count: number): void {
  walls.count = count;
  slope.x = slope.z = 0;
}

export function addWall(hit: Hit): Plane {
  if (Math.abs(hit.normalY) > PLUMB && body.isGrounded) {
    const { normalX, normalY, normalZ } = current.characters.Ground;
    slope.x = -normalX[body.eid] / normalY[body.eid];
    slope.z = -normalZ[body.eid] / normalY[body.eid];
  }
  return addPlane(walls, hit, slope);
}

/** Sets the move in `probe` to `rest` projected on the newest wall. Returns false if nothing is left of it. */
export function deflect(rest: Point): boolean {
  const { flatX, flatZ, normalY } = walls.list[walls.count - 1];
  const least = Math.abs(normalY) > UPRIGHT && body.isGrounded ? LEAST_LEANING_SLIDE : LEAST_SLIDE;
  const into = Math.min(0, rest.x * flatX + rest.z * flatZ);
  const x = rest.x - into * flatX;
  const z = rest.z - into * flatZ;
  probe.setMove(x, slope.x * x + slope.z * z, z);
  return x * x + z * z > least * least * into * into;
}

/** An earlier wall that the move in `probe` enters: with the newest it makes a corner. */
export function findCorner(): Plane | undefined {
  for (let index = 0; index < walls.count - 1; index++) {
    const wall = walls.list[index];
    if (probe.moveX * wall.flatX + probe.moveZ * wall.flatZ < -PARALLEL) return wall;
  }
  return undefined;
}

/** Takes what runs into the newest wall out of the body's velocities. */
export function stopAtWall(): void {
  const { Velocity, Ground, Ride } = current.characters;
  clipVelocity(Velocity.x, Velocity.z);
  if (!body.isGrounded && Ground.entity[body.eid] === 0) clipVelocity(Ride.velocityX, Ride.velocityZ);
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
    isCornered ||= !wall.isCharacter && x * wall.flatX + z * wall.flatZ < -LEAST_SPEED;
  }
  xs[eid] = isCornered ? 0 : x;
  zs[eid] = isCornered ? 0 : z;
}
