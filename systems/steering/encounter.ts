import { SteeringState } from '../../components/steering.js';
import { current } from '../state/current.js';
import { walker } from './walker.js';

/** Metres of gap that a walker leaves to those who have the right of way, and the seconds in which it closes up. */
export const ROOM = 0.18;
export const FOLLOW_TIME = 0.2;
/** Seconds ahead that it foresees a collision. */
const HORIZON = 2.8;
/** The cosines above which two headings are the same way, and below which they are opposed. */
const SAME_WAY = 0.15;
const OPPOSED = -0.3;
/** Two who would meet pass on the right, unless they are this share of their girth to the left already. */
const KEEP_RIGHT = 0.7;
/** The swerves to overtake, to bear right of oncoming traffic, and per unit of swerve of whoever is in front. */
const OVERTAKE = 0.12;
const BEAR_RIGHT = 0.35;
const FOLLOW_SUIT = 0.85;
/** Held up for this many seconds, it passes all who stand on one side, and after this many on the other. */
const DETOUR_AFTER = 0.8;
const DETOUR_TIME = 6;

/** What one neighbour means to the walker. */
class Encounter {
  /** Metres between the two. This is the input. */
  gap = 0;
  /** The tangent of the turn that it calls for. Positive is to the right. */
  swerve = 0;
  /** The part of that which is not for overtaking. */
  dodge = 0;
  /** It is near and in the way, or near and first in line. */
  hasRightOfWay = false;
  /** It goes the same way or to the same spot, so the two queue and do not dodge. */
  isFellow = false;
}

export const encounter = new Encounter();

export function sizeUp(other: number): void {
  const { Position, Velocity, Collider, Steering } = current.characters;
  const { headingX, headingZ, speed, distance } = walker;
  const { gap } = encounter;
  const wayX = Position.x[other] - walker.x;
  const wayZ = Position.z[other] - walker.z;
  const girth = walker.radius + Collider.radius[other];
  const state = Steering.state[other];
  const isWalking = state === SteeringState.Moving || state === SteeringState.Stuck;
  const otherX = isWalking ? Steering.headingX[other] : 0;
  const otherZ = isWalking ? Steering.headingZ[other] : 0;
  const agreement = headingX * otherX + headingZ * otherZ;
  const apartX = wayX + otherX * Steering.distance[other] - headingX * distance;
  const apartZ = wayZ + otherZ * Steering.distance[other] - headingZ * distance;
  const isFellow = isWalking && (agreement > SAME_WAY || apartX * apartX + apartZ * apartZ < girth * girth);
  const ahead = wayX * headingX + wayZ * headingZ;
  let swerve = 0;
  let dodge = 0;

  if (ahead > 0 && ahead - girth < distance) {
    const closingX = headingX * speed - Velocity.x[other];
    const closingZ = headingZ * speed - Velocity.z[other];
    const closing = Math.sqrt(closingX * closingX + closingZ * closingZ);
    const urgency = 1 - gap / (closing * HORIZON);
    const missRight = (closingX * wayZ - closingZ * wayX) / (closing * (girth + ROOM));
    if (urgency > 0 && Math.abs(missRight) < 1 && closingX * wayX + closingZ * wayZ > 0) {
      let side = missRight * (girth + ROOM) > (isWalking && !isFellow ? KEEP_RIGHT * girth : 0) ? -1 : 1;
      const stuckTime = Steering.stuckTime[walker.eid];
      if (!isWalking && stuckTime > DETOUR_AFTER) side = 1 - 2 * (Math.floor(stuckTime / DETOUR_TIME) % 2);
      swerve = side * Math.min(urgency, 1) * Math.min(1, 2 * (1 + side * missRight)) * (isFellow ? OVERTAKE : 1);
    }
    if (!isFellow && agreement < OPPOSED) dodge -= BEAR_RIGHT * agreement * (1 - gap / walker.sight);
  }

  // Measured along both headings, exactly one of two fellows is in front: the one nearer a spot that they share.
  const lead = isFellow ? ahead + wayX * otherX + wayZ * otherZ : ahead;
  encounter.hasRightOfWay = lead > 0 && gap < ROOM + speed * FOLLOW_TIME;
  encounter.isFellow = isFellow;
  // Swerving with whoever is in front forms lanes, and a roundabout where many ways cross.
  if (encounter.hasRightOfWay && isFellow && ahead > 0)
    dodge += (FOLLOW_SUIT * ahead * Steering.dodge[other]) / (gap + girth);
  encounter.swerve = swerve + dodge;
  encounter.dodge = isFellow ? dodge : swerve + dodge;
}
