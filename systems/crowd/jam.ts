import { aimSweep, obstacle } from '../body/advance.js';
import { body, loadBody, probe } from '../body/body.js';
import { findObstacle } from '../body/surroundings.js';
import { current } from '../state/current.js';
import { LastMove } from '../state/memo.js';
import { compareStrengths, Meeting, predictMeeting } from './meeting.js';
import { NEXT } from './neighbours.js';
import { EASE_STRENGTH, tryShove } from './shove.js';

// The plan has everyone go straight. A wall may turn a shover into someone whom it would not have met, and who would
// then block it for good.

/** The share of the way to a neighbour's middle by which it is elbowed. */
const ELBOW = 0.05;
/** The share of its own move that one who gives up keeps: enough to find out that its way is free again. */
const JAMMED_SHARE = 0.05;

/**
 * Lets a shover that was blocked in the last tick shove along the wall too. One who is being eased out, and got nowhere,
 * shoves every way.
 */
export function shoveOutOfJam(eid: number): void {
  const { Motion, Collider, internal, Position } = current.characters;
  if (!(internal.lastMove[eid] & LastMove.Blocked)) return;
  const borrowed = internal.lentStrength[eid] - Collider.strength[eid];
  const isBeingEased = borrowed > 0 && borrowed < 2 * EASE_STRENGTH;
  const isElbowing = isBeingEased && internal.lastMove[eid] === LastMove.Jammed;
  const x = Motion.x[eid];
  const z = Motion.z[eid];
  turnAlongWall(eid);
  for (let link = internal.firstLink[eid]; link !== 0; link = internal.links[link + NEXT]) {
    const other = internal.links[link];
    // This move is put back below, so a shove that it took would be lost.
    if (compareStrengths(other, eid) > 0) continue;
    if (isElbowing) {
      giveUpIfJammed(other);
      Motion.x[eid] = (Position.x[other] - Position.x[eid]) * ELBOW;
      Motion.z[eid] = (Position.z[other] - Position.z[eid]) * ELBOW;
    }
    if (predictMeeting(Motion, eid, other) === Meeting.Colliding) tryShove(Motion, eid, other);
  }
  Motion.x[eid] = x;
  Motion.z[eid] = z;
}

/** Shortens a jammed character's move, which would otherwise cancel its easing. */
export function giveUpIfJammed(eid: number): void {
  const { Motion, internal } = current.characters;
  if (!internal.isActive[eid] || internal.lastMove[eid] !== LastMove.Jammed || internal.shoveRounds[eid] > 0) return;
  Motion.x[eid] *= JAMMED_SHARE;
  Motion.z[eid] *= JAMMED_SHARE;
}

/** Turns a character's move along the first thing of the level that is in its way, much as the sweep will. */
function turnAlongWall(eid: number): void {
  const { Motion } = current.characters;
  if (!movesIntoLevel(eid)) return;
  const { normalX, normalZ } = obstacle;
  const into = probe.moveX * normalX + probe.moveZ * normalZ;
  probe.moveX -= into * normalX;
  probe.moveZ -= into * normalZ;
  // A corner leaves no way on. A moving shover plans further, because the sweep may move it before the one it shoves,
  // but no further than it meant to go, or a chain would gain speed with each link.
  const regained = Math.sqrt(1 + (into * into) / (probe.moveX * probe.moveX + probe.moveZ * probe.moveZ));
  const scale = meetsLevel() ? 0 : Math.min(body.isStill ? 1 : 2, regained);
  Motion.x[eid] = scale * probe.moveX;
  Motion.z[eid] = scale * probe.moveZ;
}

/** Loads a character, and sweeps its move against the level alone. Returns whether `obstacle` is in the way. */
export function movesIntoLevel(eid: number): boolean {
  const { Motion } = current.characters;
  loadBody(eid);
  probe.setMove(Motion.x[eid], 0, Motion.z[eid]);
  return meetsLevel();
}

/** The same for the loaded body and the move in `probe`. */
export function meetsLevel(): boolean {
  aimSweep();
  findObstacle(obstacle);
  return obstacle.rank < 1;
}
