import type { Motion } from '../../components/motion.js';
import { obstacle } from '../body/advance.js';
import { loadBody, probe } from '../body/body.js';
import { reportMeeting } from '../body/bumps.js';
import { current } from '../state/current.js';
import { LastMove } from '../state/memo.js';
import { meetsLevel, movesIntoLevel } from './jam.js';
import { compareStrengths } from './meeting.js';
import { addShover, passShovesOn, SHOVE_LOSS, shovers } from './shove.js';

// Shoves spread a crowd out. Once it reaches from wall to wall they only wedge it, so then it has to move as one.

/** The sides on which an instigator's shoves have come to a wall, as bits in `internal.isMarked`. */
enum Side {
  Left = 1,
  Right = 2,
  Both = Left | Right,
}

/** Metres. An instigator this near to a wall is against it. */
const AGAINST_WALL = 0.01;

/** Drives each crowd that would plug a corridor along it. Call when all shoves have been passed on. */
export function drivePlugs(): void {
  for (let index = 0; index < shovers.count; index++) noteSide(shovers.ids[index]);
  for (let index = 0; index < shovers.count; index++) drivePlug(shovers.ids[index]);
}

/**
 * Leaves the wall in `obstacle`. An instigator that got nowhere does not count: it may be in a dead end, where a plan
 * that is never carried out would only shake the others.
 */
function isShovedIntoWall(eid: number): boolean {
  const { Collider, internal } = current.characters;
  const instigator = internal.instigator[eid];
  const isDriven = instigator !== 0 && Collider.strength[instigator] > Collider.strength[eid];
  return isDriven && internal.lastMove[instigator] !== LastMove.Jammed && movesIntoLevel(eid);
}

function noteSide(eid: number): void {
  const { Motion, internal } = current.characters;
  const instigator = internal.instigator[eid];
  if (!isShovedIntoWall(eid)) return;
  const { normalX, normalZ } = obstacle;
  const side = Motion.x[instigator] * normalZ > Motion.z[instigator] * normalX ? Side.Left : Side.Right;
  loadBody(instigator);
  probe.setMove(normalX * AGAINST_WALL, 0, normalZ * AGAINST_WALL);
  internal.isMarked[instigator] |= meetsLevel() ? Side.Both : side;
}

/** Sends one who is at the edge of a plug along the wall, at its instigator's pace. It takes along whoever it meets. */
function drivePlug(eid: number): void {
  const { Motion, Collider, internal } = current.characters;
  const instigator = internal.instigator[eid];
  if (internal.isMarked[instigator] !== Side.Both || !isShovedIntoWall(eid)) return;
  const { normalX, normalZ } = obstacle;
  const into = Motion.x[instigator] * normalX + Motion.z[instigator] * normalZ;
  Motion.x[eid] = Motion.x[instigator] - into * normalX;
  Motion.z[eid] = Motion.z[instigator] - into * normalZ;
  // Just above all others who were shoved, so that those behind it join in too.
  internal.lentStrength[eid] = Collider.strength[instigator] - SHOVE_LOSS / 2;
  addShover(eid);
  passShovesOn(Motion, takeAlong);
}

function takeAlong(moves: Motion, eid: number, other: number): void {
  const { internal } = current.characters;
  if (compareStrengths(eid, other) <= 0 || !internal.isActive[other]) return;
  reportMeeting(moves, eid, other);
  moves.x[other] = moves.x[eid];
  moves.z[other] = moves.z[eid];
  internal.lentStrength[other] = internal.lentStrength[eid];
  addShover(other);
}
