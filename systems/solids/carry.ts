import { Mode } from '../../components/collider.js';
import { GroundState } from '../../components/ground.js';
import { cos, sin, wrapAngle } from '../../levels/trig.js';
import { loadMover } from '../body/advance.js';
import { body, markPlace, origin, storeBody } from '../body/body.js';
import { recordAirborne, recordFooting } from '../body/footing.js';
import { wish } from '../body/slide.js';
import { Ending, moveVertically, vertical } from '../body/vertical.js';
import { glide } from '../body/walk.js';
import { orderMoves } from '../crowd/order.js';
import { claimRoomFor } from '../crowd/shove.js';
import { current } from '../state/current.js';
import { IdList } from '../state/idList.js';
import { Known } from '../state/memo.js';
import { piecesOf } from '../state/pieces.js';
import { listRoster } from '../state/roster.js';
import type { Characters } from '../world.js';
import { shiftStack } from './stack.js';

class Turn {
  radians = 0;
  sine = 0;
  /** 1 less the cosine. */
  shortening = 0;
}

/** Those whom a solid carries this tick. */
const riders = new IdList();
/** The riders of one solid all turn alike. */
const lastTurn = new Turn();

/**
 * Lists those whose solid is about to move. Those who sat out while it moved first catch up, which gives them no speed.
 * Returns whether there are any.
 */
export function listRiders(): boolean {
  const { Ground, Collider, internal } = current.characters;
  const candidates = internal.only ?? listRoster(internal.colliders);
  riders.count = 0;
  for (let index = 0; index < candidates.length; index++) {
    const eid = candidates[index];
    const solid = Ground.entity[eid];
    const piece = solid === 0 ? undefined : piecesOf(internal).byEntity[solid];
    if (!piece) continue;
    stopRide(eid);
    if (piece.slices === 0 && !isLeftBehind(eid)) continue;
    if (Collider.mode[eid] !== Mode.Simulated || !isOverSolid(eid, piece.swing))
      recordAirborne(current.characters, eid);
    else if (internal.isActive[eid]) riders.push(eid);
  }
  carryRiders();
  for (let index = 0; index < riders.count; index++) stopRide(riders.ids[index]);
  return riders.count > 0;
}

/** Takes each rider along, from the pose that its solid had when it last did so to the one that it has now. */
export function carryRiders(): void {
  const { internal } = current.characters;
  const { forced } = piecesOf(internal);
  for (let index = 0; index < riders.count; index++) {
    if (isLeftBehind(riders.ids[index])) planCarry(riders.ids[index]);
  }
  const count = orderMoves(forced, riders.ids, riders.count);
  for (let index = 0; index < count; index++) carry(internal.order[index]);
  // What is left goes straight up or down, or turns on the spot.
  for (let index = 0; index < riders.count; index++) {
    if (isLeftBehind(riders.ids[index])) carry(riders.ids[index]);
  }
}

/** One who was pushed aboard part-way through the tick has been kept clear since, and has nothing to catch up with. */
export function admitLateRiders(): void {
  const { active } = current.characters;
  for (let index = 0; index < active.length; index++) {
    if (isLeftBehind(active[index])) noteSolidPose(active[index]);
  }
}

/** Lets go of whoever stands on a solid or is crushed by it. */
export function releaseSolid(characters: Characters, solid: number): void {
  const { Ground, Status, internal } = characters;
  for (const eid of listRoster(internal.colliders)) {
    if (Ground.entity[eid] === solid) recordAirborne(characters, eid);
    if (Status.crusher[eid] === solid) Status.crusher[eid] = 0;
  }
}

/** One who has come onto another floor drops the motion of the last solid. */
export function board(eid: number): void {
  stopRide(eid);
  noteSolidPose(eid);
}

/** Those who have left a solid keep its motion until they land. */
export function addRides(): void {
  const { Motion, Ground, Ride, active, dt } = current.characters;
  for (let index = 0; index < active.length; index++) {
    const eid = active[index];
    if (Ground.state[eid] === GroundState.Grounded) continue;
    Motion.x[eid] += Ride.velocityX[eid] * dt;
    Motion.z[eid] += Ride.velocityZ[eid] * dt;
  }
}

function stopRide(eid: number): void {
  const { Ride } = current.characters;
  Ride.velocityX[eid] = Ride.velocityY[eid] = Ride.velocityZ[eid] = 0;
}

/** Notes the pose of the solid under foot, from which it will carry the character on. */
function noteSolidPose(eid: number): void {
  const { Ground, Ride, Solid } = current.characters;
  const solid = Ground.entity[eid];
  Ride.solidX[eid] = Solid.placedX[solid];
  Ride.solidY[eid] = Solid.placedY[solid];
  Ride.solidZ[eid] = Solid.placedZ[solid];
  Ride.solidYaw[eid] = Solid.placedYaw[solid];
}

function isLeftBehind(eid: number): boolean {
  const { Ground, Ride, Solid } = current.characters;
  const solid = Ground.entity[eid];
  const isInStep =
    Ride.solidX[eid] === Solid.placedX[solid] &&
    Ride.solidY[eid] === Solid.placedY[solid] &&
    Ride.solidZ[eid] === Solid.placedZ[solid] &&
    Ride.solidYaw[eid] === Solid.placedYaw[solid];
  return solid !== 0 && !isInStep;
}

/** False for a rider whose `Position` the game has set to somewhere else. */
function isOverSolid(eid: number, swing: number): boolean {
  const { Position, Collider, Ride } = current.characters;
  const wayX = Position.x[eid] - Ride.solidX[eid];
  const wayZ = Position.z[eid] - Ride.solidZ[eid];
  const reach = swing + 2 * Collider.radius[eid];
  return wayX * wayX + wayZ * wayZ <= reach * reach;
}

function planCarry(eid: number): void {
  const { Position, Ground, Ride, Solid, dt } = current.characters;
  const { forced } = piecesOf(current.characters.internal);
  const solid = Ground.entity[eid];
  const turn = wrapAngle(Solid.placedYaw[solid] - Ride.solidYaw[eid]);
  const armX = Position.x[eid] - Ride.solidX[eid];
  const armZ = Position.z[eid] - Ride.solidZ[eid];
  if (turn !== lastTurn.radians) {
    lastTurn.radians = turn;
    lastTurn.sine = sin(turn);
    lastTurn.shortening = 1 - cos(turn);
  }
  const { sine, shortening } = lastTurn;
  forced.x[eid] = Solid.placedX[solid] - Ride.solidX[eid] + sine * armZ - shortening * armX;
  forced.z[eid] = Solid.placedZ[solid] - Ride.solidZ[eid] - sine * armX - shortening * armZ;
  Ride.velocityX[eid] += forced.x[eid] / dt;
  Ride.velocityY[eid] += (Solid.placedY[solid] - Ride.solidY[eid]) / dt;
  Ride.velocityZ[eid] += forced.z[eid] / dt;
  Ground.turn[eid] += turn;
  claimRoomFor(forced, eid);
}

/** The ride is swept against everything but the solid itself, so nobody is carried through a wall. */
function carry(eid: number): void {
  const { Ground, Ride, Solid } = current.characters;
  const { forced } = piecesOf(current.characters.internal);
  const solid = Ground.entity[eid];
  const rise = Solid.placedY[solid] - Ride.solidY[eid];
  loadMover(eid);
  body.carrier = solid;
  vertical.y = rise;
  if (rise > 0) shiftStack();
  body.known &= Known.AllClear;
  markPlace(origin);
  // A lift that sinks through a floor leaves its rider on that floor.
  if (rise !== 0 && moveVertically() === Ending.Landed) recordFooting();
  wish.x = forced.x[eid];
  wish.z = forced.z[eid];
  if (wish.x !== 0 || wish.z !== 0) glide();
  const hasKeptPlace = body.x === origin.x + wish.x && body.y === origin.y + rise && body.z === origin.z + wish.z;
  if (!hasKeptPlace || Ground.entity[eid] !== solid) body.known &= Known.Clear;
  storeBody();
  forced.x[eid] = forced.z[eid] = 0;
  noteSolidPose(eid);
}
