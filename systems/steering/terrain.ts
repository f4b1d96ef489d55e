import { Hit, Point } from '../../levels/probe.js';
import { aimAtSpheres, body, loadBody, probe } from '../body/body.js';
import { current } from '../state/current.js';
import { countInFocus, focus, glanceAhead, glanceAtGround, refocus } from './glance.js';
import { nearest } from './nearest.js';
import { walker } from './walker.js';

// What a walker sees of the level.

/** Bounds the cost of looking ahead, for the very small and very fast. */
const MOST_STRIDES = 32;

const hit = new Hit();
/** From the walker's soles to the spot that it is looking at, in metres. */
const way = new Point();

/** Whether there is ground, and if it matters no wall, for as far as `walker`'s velocity takes it before it can stop. */
export function isOpenAhead(mindsWalls: boolean): boolean {
  const { eid, velocityX, velocityZ, radius } = walker;
  loadBody(eid);
  const speed = Math.sqrt(velocityX * velocityX + velocityZ * velocityZ);
  if (!body.isGrounded || speed === 0) return true;
  // Twice the braking distance, because a turn brakes less than a stop.
  const stopping = speed * (walker.period + speed / (current.characters.Motor.acceleration[eid] + 1));
  const reach = stopping + (mindsWalls ? radius : radius / 4);
  const strides = Math.min(Math.ceil(reach / radius), MOST_STRIDES);
  const rise = Math.max(body.snap, (reach / strides) * body.maxRise);
  const side = mindsWalls ? radius : radius / 3;
  way.x = (velocityX * reach) / speed;
  way.y = 0;
  way.z = (velocityZ * reach) / speed;
  focus.minX = body.x + Math.min(way.x, 0) - side;
  focus.maxX = body.x + Math.max(way.x, 0) + side;
  focus.minZ = body.z + Math.min(way.z, 0) - side;
  focus.maxZ = body.z + Math.max(way.z, 0) + side;
  focus.minY = body.y - strides * rise;
  focus.maxY = body.y + strides * rise + (mindsWalls ? body.height : 0);
  refocus();

  probe.minUp = body.minUp;
  for (let stride = 1; stride <= strides; stride++) {
    probe.x = body.x + (way.x * stride) / strides;
    probe.z = body.z + (way.z * stride) / strides;
    probe.high = body.y + way.y + rise;
    probe.low = body.y + way.y - rise;
    probe.radius = 0;
    if (!glanceAtGround(hit)) {
      // A crack is not a drop.
      probe.radius = radius / 4;
      if (!glanceAtGround(hit)) return false;
    }
    way.y = hit.y - body.y;
  }
  return !mindsWalls || !hasWallOnWay();
}

function hasWallOnWay(): boolean {
  aimAtSpheres();
  probe.radius *= 0.9;
  probe.setMove(way.x, way.y, way.z);
  return glanceAhead(hit) && hit.normalY < body.minUp;
}

/** Whether a wall stands between the walker and one of the `nearest`, at half its height. */
export function isBehindWall(other: number): boolean {
  const { Position } = current.characters;
  if (!walker.hasNeighboursInFocus) focusOnNeighbours();
  if (!focus.hasSolid && countInFocus() === 0) return false;
  probe.x = body.x;
  probe.z = body.z;
  probe.low = probe.high = body.y + body.height / 2;
  probe.radius = 0;
  probe.setMove(Position.x[other] - body.x, Position.y[other] - body.y, Position.z[other] - body.z);
  return glanceAhead(hit);
}

function focusOnNeighbours(): void {
  const { Position } = current.characters;
  loadBody(walker.eid);
  focus.minX = focus.maxX = body.x;
  focus.minY = focus.maxY = body.y + body.height / 2;
  focus.minZ = focus.maxZ = body.z;
  for (let rank = 0; rank < walker.neighbours; rank++) {
    const other = nearest[rank];
    focus.minX = Math.min(focus.minX, Position.x[other]);
    focus.maxX = Math.max(focus.maxX, Position.x[other]);
    focus.minY = Math.min(focus.minY, Position.y[other] + body.height / 2);
    focus.maxY = Math.max(focus.maxY, Position.y[other] + body.height / 2);
    focus.minZ = Math.min(focus.minZ, Position.z[other]);
    focus.maxZ = Math.max(focus.maxZ, Position.z[other]);
  }
  refocus();
  walker.hasNeighboursInFocus = true;
}
