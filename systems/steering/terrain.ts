import { Hit } from '../../levels/probe.js';
import { body, loadBody, probe } from '../body/body.js';
import { findGround, findObstacle } from '../body/surroundings.js';
import type { Characters } from '../world.js';
import { walker } from './walker.js';

// What a walker sees of the level.

/** Bounds the cost of looking ahead, for the very small and very fast. */
const MOST_STRIDES = 32;

const hit = new Hit();
/** From the walker's soles to the spot that it is looking at, in metres. */
const way = new Hit();

/** Whether there is ground to walk on for as far as `walker`'s velocity takes it before it can stop. */
export function hasGroundAhead(characters: Characters): boolean {
  const { eid, velocityX, velocityZ, radius } = walker;
  loadBody(characters, eid);
  way.x = way.y = way.z = 0;
  const speed = Math.sqrt(velocityX * velocityX + velocityZ * velocityZ);
  if (!body.isGrounded || speed === 0) return true;
  const reach = radius + speed * (walker.period + speed / (2 * characters.Motor.acceleration[eid] + 1));
  const strides = Math.min(Math.ceil(reach / radius), MOST_STRIDES);
  const seconds = reach / strides / speed;
  const rise = Math.max(body.snap, (reach / strides) * body.maxRise);
  probe.minUp = body.minUp;
  for (let stride = 0; stride < strides; stride++) {
    way.x += velocityX * seconds;
    way.z += velocityZ * seconds;
    probe.x = body.x + way.x;
    probe.z = body.z + way.z;
    probe.high = body.y + way.y + rise;
    probe.low = body.y + way.y - rise;
    probe.radius = 0;
    if (!findGround(characters, hit)) {
      // A crack is not a drop.
      probe.radius = radius / 4;
      if (!findGround(characters, hit)) return false;
    }
    way.y = hit.y - body.y;
  }
  return true;
}

/** Like `hasGroundAhead`, and no wall may stand on that ground. */
export function isOpenAhead(characters: Characters): boolean {
  if (!hasGroundAhead(characters)) return false;
  probe.low = body.y + body.knee + body.radius;
  probe.high = Math.max(probe.low, body.y + body.height - body.radius);
  probe.radius = 0.9 * body.radius;
  return !isWayBarred(characters) || hit.normalY >= body.minUp;
}

/** Whether a wall stands between the middles of the walker and another character. */
export function isBehindWall(characters: Characters, other: number): boolean {
  const { Position } = characters;
  loadBody(characters, walker.eid);
  way.x = Position.x[other] - body.x;
  way.y = Position.y[other] - body.y;
  way.z = Position.z[other] - body.z;
  probe.low = probe.high = body.y + body.height / 2;
  probe.radius = 0.01;
  return isWayBarred(characters);
}

function isWayBarred(characters: Characters): boolean {
  probe.x = body.x;
  probe.z = body.z;
  probe.setMove(way.x, way.y, way.z);
  findObstacle(characters, hit);
  return hit.rank < 1;
}
