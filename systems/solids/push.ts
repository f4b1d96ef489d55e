import { Box, boxesOverlap } from '../../levels/box.js';
import { Point } from '../../levels/probe.js';
import { NODE, readBox } from '../../levels/tree.js';
import { wrapAngle } from '../../levels/trig.js';
import { loadMover } from '../body/advance.js';
import {
  aimAtSpheres,
  body,
  EVERYTHING,
  loadBody,
  markPlace,
  origin,
  probe,
  returnTo,
  SKIN,
  storeBody,
} from '../body/body.js';
import { reportBump } from '../body/bumps.js';
import { recordFooting } from '../body/footing.js';
import { isOverlapping, Leeway, overlap, pushOut } from '../body/pushOut.js';
import { wish } from '../body/slide.js';
import { findOverlap } from '../body/surroundings.js';
import { Ending, moveVertically, vertical } from '../body/vertical.js';
import { walk } from '../body/walk.js';
import { orderMoves } from '../crowd/order.js';
import { addShover, endShoves, passShovesOn, shovers } from '../crowd/shove.js';
import { Cylinder, searchGrid } from '../state/grid.js';
import { IdList } from '../state/idList.js';
import { Known } from '../state/memo.js';
import { type Piece, piecesOf } from '../state/pieces.js';
import type { Characters } from '../world.js';
import { isOutrunning, riseOf } from './lift.js';

/** Stronger than any character. */
const SOLID_STRENGTH = 1e9;
/** A push that walls and neighbours deflect is repeated this often before it counts as a crush. */
const PUSH_ROUNDS = 8;

/** Those whom the solid in hand still overlaps, in id order. */
const victims = new IdList();
const around = new Cylinder();
const box = new Box();
const bodyBox = new Box();
const start = new Point();
/** The victim's motion as the solid sees it, over the whole tick. */
const approach = new Point();

/** Pushes everyone out of a solid that has just moved one slice. They shove their neighbours in turn. */
export function pushAside(characters: Characters, solid: number, piece: Piece): void {
  listVictims(characters, solid);
  for (let round = 0; victims.count > 0; round++) {
    let left = 0;
    for (let index = 0; index < victims.count; index++) {
      const eid = victims.ids[index];
      loadMover(characters, eid);
      body.scope = solid;
      if (!isOverlapping(characters)) continue;
      if (round === 0) reportPush(characters, piece);
      if (round < PUSH_ROUNDS && planPush(characters)) victims.ids[left++] = eid;
      else crush(characters, eid, solid);
    }
    victims.count = left;
    carryOutPushes(characters);
  }
}

function listVictims(characters: Characters, solid: number): void {
  const { Status } = characters;
  const { grid, isActive, known } = characters.internal;
  readBox(piecesOf(characters.internal).bounds.boxes, solid * NODE, box);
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
    loadBody(characters, eid);
    bodyBox.minX = body.x - body.radius;
    bodyBox.maxX = body.x + body.radius;
    bodyBox.minY = body.y + body.knee;
    bodyBox.maxY = body.y + body.height;
    bodyBox.minZ = body.z - body.radius;
    bodyBox.maxZ = body.z + body.radius;
    body.scope = solid;
    const isInside = boxesOverlap(box, bodyBox) && isOverlapping(characters);
    if (isInside || body.hasPassedSolid) known[eid] &= Known.Clear;
    if (isInside && !willJumpClear(characters, solid)) victims.insert(eid);
  }
}

/** Whether the solid has only risen into the body, whose own rise will undo that, with no neighbour to stop it. */
function willJumpClear(characters: Characters, solid: number): boolean {
  const isFromBelow = overlap.normalY >= body.minUp && -overlap.rank <= riseOf(characters, solid) + SKIN;
  return isFromBelow && isOutrunning(characters, solid) && characters.internal.firstLink[body.eid] === 0;
}

function reportPush(characters: Characters, { pose }: Piece): void {
  const { Position, PreviousPosition, Solid } = characters;
  const solid = overlap.entity;
  const turn = wrapAngle(Solid.yaw[solid] - Solid.previousYaw[solid]);
  approach.x = PreviousPosition.x[solid] - Position.x[solid] - turn * (overlap.z - pose.z);
  approach.y = PreviousPosition.y[solid] - Position.y[solid];
  approach.z = PreviousPosition.z[solid] - Position.z[solid] + turn * (overlap.x - pose.x);
  reportBump(characters, overlap, approach);
}

/**
 * Works out the way out of the solid in the body's scope, makes its vertical part and plans the rest. Returns false if
 * there is none: one who stands on the ground is never pressed into it.
 */
function planPush(characters: Characters): boolean {
  const { lentStrength } = characters.internal;
  const { forced } = piecesOf(characters.internal);
  const { eid } = body;
  markPlace(start);
  const hasWayOut = body.isGrounded
    ? pushOut(characters, Leeway.None) || pushOut(characters, Leeway.Up)
    : pushOut(characters, Leeway.UpAndDown);
  if (!hasWayOut) return false;
  const wayX = body.x - start.x;
  const wayZ = body.z - start.z;
  const spare = 1 + SKIN / Math.max(SKIN, Math.sqrt(wayX * wayX + wayZ * wayZ));
  forced.x[eid] = wayX * spare;
  forced.z[eid] = wayZ * spare;
  lentStrength[eid] = SOLID_STRENGTH;
  addShover(characters, eid);

  vertical.y = body.y - start.y;
  returnTo(start);
  if (Math.abs(vertical.y) < 1e-9) return true;
  body.scope = EVERYTHING;
  markPlace(origin);
  if (moveVertically(characters) === Ending.Landed) recordFooting(characters);
  storeBody(characters);
  return true;
}

function carryOutPushes(characters: Characters): void {
  const { order } = characters.internal;
  const { forced } = piecesOf(characters.internal);
  passShovesOn(characters, forced);
  const count = orderMoves(characters, forced, shovers.ids, shovers.count);
  endShoves(characters);
  for (let index = 0; index < count; index++) {
    const eid = order[index];
    loadMover(characters, eid);
    wish.x = forced.x[eid];
    wish.z = forced.z[eid];
    forced.x[eid] = forced.z[eid] = 0;
    walk(characters);
    body.known = 0;
    storeBody(characters);
  }
}

/** The solid passes through its victim from here on, unless it is the floor: nobody drops through a lift. */
function crush({ Status, Ground, internal }: Characters, eid: number, solid: number): void {
  Status.crushed[eid] = 1;
  internal.known[eid] = 0;
  if (Ground.entity[eid] !== solid && Status.crusher[eid] === 0) Status.crusher[eid] = solid;
}

/** Whether the crusher is anywhere between the soles and the crown. */
export function isStillCrushed(characters: Characters): boolean {
  body.scope = characters.Status.crusher[body.eid];
  aimAtSpheres();
  probe.low = body.y + body.radius;
  const isInside = findOverlap(characters, overlap);
  body.scope = EVERYTHING;
  return isInside;
}
