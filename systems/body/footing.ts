import { GroundState } from '../../components/ground.js';
import { Hit } from '../../levels/probe.js';
import { current } from '../state/current.js';
import { Known, STRIDE } from '../state/memo.js';
import type { Characters } from '../world.js';
import { advance, isCharacter, isWithinLeeway, obstacle } from './advance.js';
import { body, origin, probe, SKIN } from './body.js';
import { findGround } from './surroundings.js';

/** What the body stands on, or is about to. */
export const floor = new Hit();

/** Metres by which the ray overshoots at both ends, so that a step of exactly `stepHeight` is one. */
export const RAY_SLACK = 0.0009;
/** Metres. With no headroom, soles this near the floor are on it: a Float32 `Position` may have rounded them down. */
const LEAST_RISE = 1e-4;

/** Makes `probe` the ray from the knee down to the soles, for walkable faces. */
export function aimAtLegs(): void {
  probe.x = body.x;
  probe.z = body.z;
  probe.high = body.y + body.knee + RAY_SLACK;
  probe.low = body.y - RAY_SLACK;
  probe.radius = 0;
  probe.minUp = body.minUp;
}

/** After the ray has missed: looks for a rim within a stride of it. That covers cracks, bevels and lips. */
export function findRim(): boolean {
  probe.radius = STRIDE * body.radius;
  return findGround(floor);
}

/** Metres by which the feet sphere holds the soles above `floor`, given its slope. */
export function hoverOverFloor(): number {
  return Math.max(0, body.radius / floor.normalY - body.radius - body.knee);
}

/** Sweeps the soles up or down to `floor`. Returns false if `obstacle` stopped them on the way. */
export function reachFloor(): boolean {
  probe.setMove(0, floor.y - body.y, 0);
  if (!isWithinLeeway() && floor.y !== body.y && advance())
    return probe.moveY < 0 ? isHovering() : floor.y - body.y < LEAST_RISE;
  if (floor.y !== body.y) body.known &= Known.AllClear;
  body.y = floor.y;
  body.leeway = Math.min(body.leeway, 0);
  return true;
}

/** On short legs the feet sphere meets a slope before the soles do. */
function isHovering(): boolean {
  return (
    !isCharacter(obstacle) && obstacle.normalY >= body.minUp && body.y - floor.y <= body.hover + (2 * SKIN) / body.minUp
  );
}

/** Like `reachFloor`, but a rise that is cut short is undone. */
export function tryReachFloor(): boolean {
  const { y } = body;
  if (reachFloor()) return true;
  body.y = Math.min(body.y, y);
  return false;
}

/** Writes to `Ground` that the body, which came from `origin`, now stands on `floor`. */
export function recordFooting(): void {
  const { Ground, internal } = current.characters;
  const { eid } = body;
  if (Ground.state[eid] !== GroundState.Grounded || Ground.entity[eid] !== floor.entity) {
    Ground.entity[eid] = floor.entity;
    internal.solidCode?.board(eid);
  }
  const offPlane =
    floor.normalX * (body.x - origin.x) + floor.normalY * (body.y - origin.y) + floor.normalZ * (body.z - origin.z);
  if (Math.abs(offPlane) > SKIN && body.isGrounded) recordStep();
  recordSupport(GroundState.Grounded);
  body.isGrounded = true;
}

/** Writes `floor`'s normal and surface to `Ground`. */
export function recordSupport(state: GroundState): void {
  const { Ground } = current.characters;
  const { eid } = body;
  Ground.state[eid] = state;
  Ground.normalX[eid] = floor.normalX;
  Ground.normalY[eid] = floor.normalY;
  Ground.normalZ[eid] = floor.normalZ;
  Ground.surface[eid] = floor.surface;
}

export function recordAirborne({ Ground }: Characters, eid: number): void {
  Ground.state[eid] = GroundState.Airborne;
  Ground.normalX[eid] = 0;
  Ground.normalY[eid] = 1;
  Ground.normalZ[eid] = 0;
  Ground.surface[eid] = 0;
  Ground.entity[eid] = 0;
}

/** A change of height is a step unless the slope of the new floor, of the old one, or a mix of them explains it. */
function recordStep(): void {
  const { Ground } = current.characters;
  const { eid } = body;
  const rise = body.y - origin.y;
  const wayX = body.x - origin.x;
  const wayZ = body.z - origin.z;
  const newSlope = -(floor.normalX * wayX + floor.normalZ * wayZ) / floor.normalY;
  const oldSlope = -(Ground.normalX[eid] * wayX + Ground.normalZ[eid] * wayZ) / Ground.normalY[eid];
  if (rise > Math.max(oldSlope, newSlope) + SKIN || rise < Math.min(oldSlope, newSlope) - SKIN) {
    Ground.stepped[eid] += rise - newSlope;
  }
}
