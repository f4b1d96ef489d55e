import { Goal, SteeringState } from '../../components/steering.js';
import { current } from '../state/current.js';
import { listRoster } from '../state/roster.js';
import { walkersOf } from '../state/walkers.js';
import { gaps, nearest } from './nearest.js';
import { isBehindWall } from './terrain.js';
import { walker } from './walker.js';

// If all stopped where they first met the crowd round their goal, it would grow back along their way and block it.
// So a walker skirts the crowd until it is within the circle that so many would fill.

/** Metres within which a walker has met the crowd, and the gap that it keeps while it skirts it. */
const MEETING_GAP = 0.9;
const SKIRTING_GAP = 0.25;
/** Seconds without headway after which one who has stopped skirting stays where it is. */
const PATIENCE = 0.25;
/** The share of the ground that a standing crowd covers, with half the skirting gap round each. */
const PACKING = 0.7;
/** Metres by which the circle grows for each second that a walker has looked for a place. */
const RELENT = 0.06;
/** Metres. A crowd that reaches this far beyond its circle is hemmed in by walls, and newcomers queue. */
const OVERFLOW = 2;

/** Steers along the edge of a crowd that stands at the walker's goal, if there is one. Returns true to stay put. */
export function joinCrowd(): boolean {
  const { Steering } = current.characters;
  const { eid, headingX, headingZ, neighbours: count } = walker;
  let rank = 0;
  while (rank < count && gaps[rank] < MEETING_GAP && !holdsGoal(nearest[rank])) rank++;
  if (rank === count || gaps[rank] >= MEETING_GAP) return false;

  if (Steering.crowdTime[eid] === 0) Steering.stuckTime[eid] = 0;
  Steering.crowdTime[eid] += walker.period;
  const radius = walker.radius + Math.sqrt(takeCensus()[bucketOf(eid)] / PACKING);
  const hasGoneRound = Steering.crowdTime[eid] > 1 + (2 * Math.PI * radius) / walker.fullSpeed;
  const isHemmedIn = Steering.distance[nearest[rank]] > radius + OVERFLOW;
  if (
    walker.goalDistance < radius + SKIRTING_GAP + RELENT * Steering.crowdTime[eid] ||
    hasGoneRound ||
    isHemmedIn ||
    !Steering.avoids[eid]
  )
    return Steering.stuckTime[eid] > PATIENCE || (gaps[rank] < SKIRTING_GAP && isInFront(nearest[rank]));

  const side = headingX * Steering.headingZ[eid] < headingZ * Steering.headingX[eid] ? -1 : 1;
  const inward = Math.max(0, gaps[rank] - SKIRTING_GAP) / MEETING_GAP;
  const across = side * Math.sqrt(1 - inward * inward);
  walker.headingX = inward * headingX - across * headingZ;
  walker.headingZ = inward * headingZ + across * headingX;
  return false;
}

function isInFront(other: number): boolean {
  const { Position } = current.characters;
  const wayX = Position.x[other] - walker.x;
  const wayZ = Position.z[other] - walker.z;
  return wayX * walker.headingX + wayZ * walker.headingZ > 1.6 * walker.radius;
}

/** Whether another stands on the walker's goal, or has come to rest on its way to the same one. */
function holdsGoal(other: number): boolean {
  const { Position, Collider, Steering } = current.characters;
  const { eid } = walker;
  const hasArrived = Steering.state[other] === SteeringState.Arrived;
  if (!hasArrived && Steering.goal[other] !== Goal.None) return false;
  const wayX = (hasArrived ? Steering.goalX : Position.x)[other] - Steering.goalX[eid];
  const wayY = (hasArrived ? Steering.goalY : Position.y)[other] - Steering.goalY[eid];
  const wayZ = (hasArrived ? Steering.goalZ : Position.z)[other] - Steering.goalZ[eid];
  const girth = walker.radius + Collider.radius[other];
  return wayX * wayX + wayY * wayY + wayZ * wayZ < girth * girth && !isBehindWall(other);
}

/** The squared radii of all who have arrived, summed by goal. Goals that share a bucket only make a looser crowd. */
function takeCensus(): Float64Array {
  const { Steering, Collider, internal } = current.characters;
  const { census, roster, hasCensus } = walkersOf(internal);
  if (hasCensus) return census;
  walkersOf(internal).hasCensus = true;
  census.fill(0);
  const everyone = listRoster(roster);
  for (let index = 0; index < everyone.length; index++) {
    const eid = everyone[index];
    const radius = Collider.radius[eid] + SKIRTING_GAP / 2;
    if (Steering.state[eid] === SteeringState.Arrived) census[bucketOf(eid)] += radius * radius;
  }
  return census;
}

function bucketOf(eid: number): number {
  const { Steering } = current.characters;
  return (Steering.goalX[eid] * 7.3 + Steering.goalY[eid] * 31.7 + Steering.goalZ[eid] * 101.9) & 255;
}
