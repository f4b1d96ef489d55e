import { Goal, SteeringState } from '../../components/steering.js';
import type { Characters } from '../world.js';
import { findNearest, gaps, nearest, SIGHT } from './nearest.js';
import { hasGroundAhead, isBehindWall } from './terrain.js';
import { walker } from './walker.js';

const P = (globalThis as unknown as { P?: Record<string, number> }).P ?? {};
/** Metres of gap that a walker leaves to those who have the right of way. */
const ROOM = P.ROOM ?? 0.12;
/** Seconds in which it closes up to that gap. */
const FOLLOW_TIME = P.FOLLOW ?? 0.35;
/** Seconds ahead that it foresees a collision. */
const HORIZON = P.HORIZON ?? 2;
/** How hard it swerves, as the tangent of the turn. */
const SWERVE = P.SWERVE ?? 1;
/** Of two who meet nearly head-on, both go right: this is how nearly, as a share of their joint radius. */
const KEEP_RIGHT = P.RIGHT ?? 0.3;
/** Seconds without headway after which a walker settles beside those who have arrived. */
const SETTLE_TIME = 0.6;

/** Bends `walker`'s velocity round its neighbours. Returns false if it has joined a crowd that stands at its goal. */
export function avoidNeighbours(characters: Characters): boolean {
  const { Position, Velocity, Collider, Steering } = characters;
  const { eid, headingX, headingZ, speed } = walker;
  const avoids = Steering.avoids[eid] === 1;
  const isHeldUp = Steering.stuckTime[eid] > SETTLE_TIME;
  if (!avoids && !isHeldUp) return true;
  let swerve = 0;
  let count = 0;
  const total = findNearest(characters);
  for (let rank = 0; rank < total; rank++) {
    const other = nearest[rank];
    const gap = gaps[rank];
    if (isHeldUp && gap < 3 * ROOM && holdsGoal(characters, other) && !isBehindWall(characters, other)) return false;
    if (!avoids) continue;
    const wayX = Position.x[other] - walker.x;
    const wayZ = Position.z[other] - walker.z;
    const girth = walker.radius + Collider.radius[other];
    const isWalking = (Steering.state[other] & 1) === 1;
    const otherX = isWalking ? Steering.headingX[other] : 0;
    const otherZ = isWalking ? Steering.headingZ[other] : 0;
    const agreement = headingX * otherX + headingZ * otherZ;
    const ahead = wayX * headingX + wayZ * headingZ;
    const lead = ahead + wayX * otherX + wayZ * otherZ;
    const apartX = wayX + otherX * Steering.distance[other] - headingX * walker.distance;
    const apartZ = wayZ + otherZ * Steering.distance[other] - headingZ * walker.distance;
    const isFellow = isWalking && (agreement > (P.AGREE ?? 0) || apartX * apartX + apartZ * apartZ < girth * girth);

    let turn = 0;
    if (ahead > 0 && ahead - girth < walker.distance) {
      const closingX = headingX * speed - Velocity.x[other];
      const closingZ = headingZ * speed - Velocity.z[other];
      const closing = Math.sqrt(closingX * closingX + closingZ * closingZ);
      const time = gap / closing;
      const miss = (closingX * wayZ - closingZ * wayX) / closing;
      if (time < HORIZON && closingX * wayX + closingZ * wayZ > 0 && Math.abs(miss) < girth + ROOM) {
        const isOncoming = isWalking && !isFellow;
        const side = miss > (isOncoming ? KEEP_RIGHT * girth : 0) ? -1 : 1;
        turn = side * (1 - time / HORIZON) * Math.min(1, 2 * (1 + (side * miss) / (girth + ROOM)));
        if (isFellow) turn *= P.FELLOW ?? 0.3;
        else if (isOncoming) turn += (P.BIAS ?? 0.2) * (1 - gap / SIGHT);
      }
    }
    const yields = (isFellow ? lead > 0 : ahead > 0) && gap < ROOM + speed * FOLLOW_TIME;
    if ((turn === 0 && !yields) || isBehindWall(characters, other)) continue;
    swerve += turn;
    if (yields) {
      gaps[count] = isFellow ? gap : Math.max(gap, ROOM) + (P.BOLD ?? 0.05);
      nearest[count++] = other;
    }
  }
  if (swerve === 0 && count === 0) return true;

  const tangent = SWERVE * Math.max(-(P.MAXT ?? 1.5), Math.min(P.MAXT ?? 1.5, swerve));
  const forward = speed / Math.sqrt(1 + tangent * tangent);
  walker.velocityX = (headingX - tangent * headingZ) * forward;
  walker.velocityZ = (headingZ + tangent * headingX) * forward;
  for (let round = 0; round < (P.ROUNDS ?? 2); round++)
    for (let rank = count - 1; rank >= 0; rank--) giveWay(characters, rank);
  if (!hasGroundAhead(characters)) {
    const along = Math.max(0, walker.velocityX * headingX + walker.velocityZ * headingZ);
    walker.velocityX = headingX * along;
    walker.velocityZ = headingZ * along;
  }
  return true;
}

/** Takes out of the velocity whatever would bring the walker too near one of the `nearest`. */
function giveWay({ Position, Velocity }: Characters, rank: number): void {
  const other = nearest[rank];
  const wayX = Position.x[other] - walker.x;
  const wayZ = Position.z[other] - walker.z;
  const distance = Math.sqrt(wayX * wayX + wayZ * wayZ);
  const leaving = Math.max(0, (Velocity.x[other] * wayX + Velocity.z[other] * wayZ) / distance);
  const allowed = (P.LEAVE ?? 0.7) * leaving + (gaps[rank] - ROOM) / FOLLOW_TIME;
  const excess = (walker.velocityX * wayX + walker.velocityZ * wayZ) / distance - allowed;
  if (!(excess > 0)) return;
  walker.velocityX -= (wayX / distance) * excess;
  walker.velocityZ -= (wayZ / distance) * excess;
}

/** Whether another stands on the walker's goal, or has come to rest on its way to the same one. */
function holdsGoal({ Position, Collider, Steering }: Characters, other: number): boolean {
  const { eid } = walker;
  const goal = Steering.goal[eid];
  if (goal !== Goal.Point && goal !== Goal.Path && goal !== Goal.Navigate) return false;
  const hasArrived = Steering.state[other] === SteeringState.Arrived;
  if (!hasArrived && Steering.goal[other] !== Goal.None) return false;
  const wayX = (hasArrived ? Steering.goalX : Position.x)[other] - Steering.goalX[eid];
  const wayY = (hasArrived ? Steering.goalY : Position.y)[other] - Steering.goalY[eid];
  const wayZ = (hasArrived ? Steering.goalZ : Position.z)[other] - Steering.goalZ[eid];
  const girth = walker.radius + Collider.radius[other];
  return wayX * wayX + wayY * wayY + wayZ * wayZ < girth * girth;
}
