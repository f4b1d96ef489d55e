import { current } from '../state/current.js';
import { encounter, FOLLOW_TIME, ROOM, sizeUp } from './encounter.js';
import { gaps, nearest } from './nearest.js';
import { isBehindWall, isOpenAhead } from './terrain.js';
import { walker } from './walker.js';

/** The tangent of the sharpest swerve: about 70°. */
const MOST_SWERVE = 2.8;
/** Metres. Nearer than this to a fellow in front, a walker stops pressing on: that keeps an arch from forming at a door. */
const CRAMPED = 0.07;
/** If that fellow has made no headway for this many seconds, it backs off at this share of its speed. */
const STALL_TIME = 0.5;
const BACK_OFF = 0.3;
/** Metres by which it goes nearer to strangers than to fellows. */
const BOLDNESS = 0.05;
/** Rather than shuffle along at under this share of its speed, a walker with room stands and waits. */
const SHUFFLE = 0.33;
/** Seconds. It does shuffle once in this long, so that a ring of walkers never waits on itself. */
const LONGEST_WAIT = 4;
/** The share of a neighbour's speed away from it that it counts on. */
const TRUST = 0.9;

/** Bends `walker`'s velocity round the `nearest`. */
export function avoidNeighbours(): void {
  const { Velocity, Steering } = current.characters;
  const { headingX, headingZ, speed } = walker;
  // Those with the right of way are moved to the front of `nearest`.
  let count = 0;
  let swerve = 0;
  let dodge = 0;
  let pace = speed;
  for (let rank = 0; rank < walker.neighbours; rank++) {
    const other = nearest[rank];
    const gap = gaps[rank];
    encounter.gap = gap;
    sizeUp(other);
    if ((encounter.swerve === 0 && !encounter.hasRightOfWay) || isBehindWall(other)) continue;
    swerve += encounter.swerve;
    dodge += encounter.dodge;
    if (!encounter.hasRightOfWay) continue;
    if (encounter.isFellow) {
      const isStalled = Steering.stuckTime[other] > STALL_TIME;
      const otherPace = isStalled ? 0 : Math.max(0, Velocity.x[other] * headingX + Velocity.z[other] * headingZ);
      pace = Math.min(pace, otherPace + speed * Math.max(isStalled ? -BACK_OFF : 0, (1.5 * gap) / CRAMPED - 0.5));
    }
    gaps[count] = encounter.isFellow ? gap : gap + BOLDNESS;
    nearest[count++] = other;
  }
  // A dodge that gets nowhere is not passed on, or a whole queue would lean into the wall.
  const stuckTime = Steering.stuckTime[walker.eid];
  Steering.dodge[walker.eid] = stuckTime > 2 * STALL_TIME ? 0 : dodge / Math.sqrt(1 + dodge * dodge);
  if (swerve === 0 && count === 0) return;

  // If the swerve leads over a drop it tries the other side, and then goes straight or waits for room.
  const tangent = Math.max(-MOST_SWERVE, Math.min(MOST_SWERVE, swerve));
  const forward = pace / Math.sqrt(1 + tangent * tangent);
  for (let side = 1; side >= -1; side -= 2) {
    walker.velocityX = (headingX - side * tangent * headingZ) * forward;
    walker.velocityZ = (headingZ + side * tangent * headingX) * forward;
    // Twice round, and the nearest has the last word.
    for (let turn = 2 * count - 1; turn >= 0; turn--) giveWay(turn < count ? turn : turn - count);
    const isShuffle =
      walker.velocityX * walker.velocityX + walker.velocityZ * walker.velocityZ < SHUFFLE * SHUFFLE * speed * speed;
    if (isShuffle && stuckTime % LONGEST_WAIT < 0.8 * LONGEST_WAIT && count > 0 && gaps[0] > CRAMPED) break;
    if (isOpenAhead(false)) return;
  }
  walker.velocityX = count === 0 ? headingX * pace : 0;
  walker.velocityZ = count === 0 ? headingZ * pace : 0;
}

/** Takes out of the velocity whatever would bring the walker too near one of the `nearest`. */
function giveWay(rank: number): void {
  const { Position, Velocity } = current.characters;
  const other = nearest[rank];
  const wayX = Position.x[other] - walker.x;
  const wayZ = Position.z[other] - walker.z;
  const distance = Math.sqrt(wayX * wayX + wayZ * wayZ);
  const leaving = Math.max(0, Velocity.x[other] * wayX + Velocity.z[other] * wayZ);
  const closing = (walker.velocityX * wayX + walker.velocityZ * wayZ - TRUST * leaving) / distance;
  const excess = closing - (gaps[rank] - ROOM) / Math.max(FOLLOW_TIME, walker.period);
  if (!(excess > 0)) return;
  walker.velocityX -= (wayX / distance) * excess;
  walker.velocityZ -= (wayZ / distance) * excess;
}
