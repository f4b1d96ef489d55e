import { Box, boxesOverlap } from '../../levels/box.js';
import { Point } from '../../levels/probe.js';
import { NODE, readBox } from '../../levels/tree.js';
import { wrapAngle } from '../../levels/trig.js';
import { loadMover } from '../body/advance.js';
import { body, knownOf, loadBody, markPlace, SKIN } from '../body/body.js';
import { reportBump } from '../body/bumps.js';
import { isOverlapping, Leeway, overlap, pushOut } from '../body/pushOut.js';
import { current } from '../state/current.js';
import { Cylinder, searchGrid } from '../state/grid.js';
import { IdList, sortIds } from '../state/idList.js';
import { Known } from '../state/memo.js';
import { type Piece, piecesOf } from '../state/pieces.js';
import { wheel } from './convoy.js';
import { carryOutForcedMoves, forceWayFrom, Round } from './force.js';
import { isOutrunning, riseOf } from './lift.js';

/** Those whom the solid in hand may still overlap, in id order. */
const victims = new IdList();
const around = new Cylinder();
const box = new Box();
const bodyBox = new Box();
const start = new Point();
/** The victim's motion as the solid sees it, over the whole tick. */
const approach = new Point();

/** Pushes everyone out of a solid that has just moved one slice. They shove their neighbours in turn. */
export function pushAside(solid: number, piece: Piece): void {
  listVictims(solid);
  for (let round = 0; victims.count > 0; round++) {
    let left = 0;
    for (let index = 0; index < victims.count; index++) {
      const eid = victims.ids[index];
      loadMover(eid);
      if (!isInside(solid) || (round === 0 && willJumpClear(solid))) continue;
      measureApproach(piece);
      if (round === 0) reportBump(overlap, approach);
      if (round < Round.Crush && planPush(round)) victims.ids[left++] = eid;
      else crush(eid, solid);
    }
    victims.count = left;
    carryOutForcedMoves(round);
  }
}

function listVictims(solid: number): void {
  const { Position, Collider, Ground, Status, internal } = current.characters;
  const { grid, isActive, known } = internal;
  readBox(piecesOf(internal).bounds.boxes, solid * NODE, box);
  const halfX = (box.maxX - box.minX) / 2;
  const halfZ = (box.maxZ - box.minZ) / 2;
  around.x = box.minX + halfX;
  around.z = box.minZ + halfZ;
  around.radius = Math.sqrt(halfX * halfX + halfZ * halfZ);
  around.low = box.minY;
  around.high = box.maxY;
  victims.count = 0;
  const count = searchGrid(grid, around);
  for (let index = 0; index < count; index++) {
    const eid = grid.found[index];
    known[eid] &= Known.AllClear;
    if (!isActive[eid] || Status.crusher[eid] === solid) continue;
    // A rider keeps this bit only if it was carried all the way.
    if (Ground.entity[eid] === solid && knownOf(eid) & Known.ClearOfSolids) continue;
    const radius = Collider.radius[eid];
    bodyBox.minX = Position.x[eid] - radius;
    bodyBox.maxX = Position.x[eid] + radius;
    bodyBox.minY = Position.y[eid];
    bodyBox.maxY = Position.y[eid] + Collider.height[eid];
    bodyBox.minZ = Position.z[eid] - radius;
    bodyBox.maxZ = Position.z[eid] + radius;
    if (!boxesOverlap(box, bodyBox)) continue;
    loadBody(eid);
    if (isInside(solid)) victims.push(eid);
  }
  sortIds(victims);
}

/** Narrows the body's scope to a solid, and finds their `overlap`. */
function isInside(solid: number): boolean {
  body.scope = solid;
  const isIn = isOverlapping();
  if (isIn || body.hasPassedSolid) current.characters.internal.known[body.eid] &= Known.Clear;
  return isIn;
}

/** Whether the solid has only risen into the body, whose own rise will undo that. */
function willJumpClear(solid: number): boolean {
  const isFromBelow = overlap.normalY >= body.minUp && -overlap.rank <= riseOf(solid) + SKIN;
  return isFromBelow && isOutrunning(solid);
}

/** Radians by which a solid turns in this tick. */
function turnOf(solid: number): number {
  const { yaw, previousYaw } = current.characters.Solid;
  return wrapAngle(yaw[solid] - previousYaw[solid]);
}

function measureApproach({ pose }: Piece): void {
  const { Position, PreviousPosition } = current.characters;
  const solid = overlap.entity;
  const turn = turnOf(solid);
  approach.x = PreviousPosition.x[solid] - Position.x[solid] - turn * (overlap.z - pose.z);
  approach.y = PreviousPosition.y[solid] - Position.y[solid];
  approach.z = PreviousPosition.z[solid] - Position.z[solid] + turn * (overlap.x - pose.x);
}

/**
 * Works out the way out of the solid in the body's scope, makes its vertical part and plans the rest. Returns false if
 * there is none: one who stands on the ground is never pressed into it.
 */
function planPush(round: number): boolean {
  markPlace(start);
  const hasWayOut =
    (round >= Round.Convoy && pushWithSolid()) ||
    (body.isGrounded ? pushOut(Leeway.None) || pushOut(Leeway.Up) : pushOut(Leeway.UpAndDown));
  if (hasWayOut) forceWayFrom(start);
  return hasWayOut;
}

/** Finds the level way out that goes with the solid, if that is no further than the solid goes in this tick. */
function pushWithSolid(): boolean {
  const share = overlap.rank / (approach.x * overlap.normalX + approach.z * overlap.normalZ);
  if (!(share > 0 && share <= 1)) return false;
  body.x -= approach.x * share;
  body.z -= approach.z * share;
  const turn = share * turnOf(overlap.entity);
  if (Math.abs(turn) > Math.abs(wheel.radians)) wheel.radians = turn;
  return true;
}

/** The solid passes through its victim from here on, unless it is the floor: nobody drops through a lift. */
function crush(eid: number, solid: number): void {
  const { Status, Ground, internal } = current.characters;
  Status.crushed[eid] = 1;
  internal.known[eid] = 0;
  if (Ground.entity[eid] !== solid && Status.crusher[eid] === 0) Status.crusher[eid] = solid;
}
