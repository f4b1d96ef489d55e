import { Goal, SteeringState } from '../../components/steering.js';
import { Point } from '../../levels/probe.js';
import { current } from '../state/current.js';
import { walkersOf } from '../state/walkers.js';
import { isOpenAhead } from './terrain.js';
import { walker } from './walker.js';

// Each goal sets `walker`'s heading and speed, and returns the `SteeringState` that follows.

/** Metres within which a waypoint is passed, on top of the radius, and within which a goal is reached. */
const WAYPOINT_REACH = 0.2;
const GOAL_REACH = 0.1;
/** Metres by which one who has arrived must be moved away to set off again. */
const LEASH = 1;
/** Seconds without headway after which a wanderer tries another way. */
const PATIENCE = 0.6;
/** Seconds without headway after which one who faces a wall has lost its path. It is `Stuck` for a while first. */
const LOST_AFTER = 3;
/** Radians, roughly: the most that a wanderer veers in one decision. */
const VEER = 0.25;

const aim = new Point();

export function pursueGoal(): SteeringState {
  const { Steering, Collider, internal } = current.characters;
  const { eid } = walker;
  const goal = Steering.goal[eid];
  walker.canSettle = goal === Goal.Point || goal === Goal.Path || goal === Goal.Navigate;
  if (goal === Goal.Wander) return roam();
  if (goal === Goal.Chase || goal === Goal.Flee) return followTarget();

  aimAtGoal();
  const isOnStorey = Math.abs(aim.y - walker.y) < Collider.height[eid];
  if (Steering.state[eid] === SteeringState.Arrived && walker.goalDistance < Steering.distance[eid] + LEASH)
    return SteeringState.Arrived;
  const path = goal === Goal.Point ? undefined : walkersOf(internal).paths.get(eid);
  if (path && followPath(path)) return SteeringState.Moving;
  if (isOnStorey && walker.distance < GOAL_REACH) return SteeringState.Arrived;
  if (goal === Goal.Navigate) {
    if (!walkersOf(internal).guide?.lead(current.characters, eid, aim)) return SteeringState.Stuck;
    const isLastLeg = aim.x === Steering.goalX[eid] && aim.z === Steering.goalZ[eid];
    faceAim();
    if (!isLastLeg) return SteeringState.Moving;
  }
  brake();
  return SteeringState.Moving;
}

function aimAtGoal(): void {
  const { Steering } = current.characters;
  aim.x = Steering.goalX[walker.eid];
  aim.y = Steering.goalY[walker.eid];
  aim.z = Steering.goalZ[walker.eid];
  faceAim();
  walker.goalDistance = Math.sqrt(walker.distance * walker.distance + (aim.y - walker.y) * (aim.y - walker.y));
}

function faceAim(): void {
  walker.headingX = aim.x - walker.x;
  walker.headingZ = aim.z - walker.z;
  walker.distance = Math.sqrt(walker.headingX * walker.headingX + walker.headingZ * walker.headingZ);
  normalizeHeading();
}

function normalizeHeading(): void {
  const length = Math.sqrt(walker.headingX * walker.headingX + walker.headingZ * walker.headingZ);
  walker.headingX = length > 0 ? walker.headingX / length : 1;
  walker.headingZ = length > 0 ? walker.headingZ / length : 0;
}

/** Slows down so as to stop within `walker.distance`. */
function brake(): void {
  const { Motor } = current.characters;
  const { eid, distance, period, speed } = walker;
  walker.speed = Math.min(speed, distance / (1.5 * period), Math.sqrt(Motor.acceleration[eid] * distance));
}

/** Heads for the next waypoint. Returns false if that is the path's end. */
function followPath(path: Float64Array): boolean {
  const { Steering, Collider } = current.characters;
  const { eid } = walker;
  const count = path.length / 3;
  const isLoop = Steering.goal[eid] === Goal.Loop;
  const reach = Math.max(walker.radius + WAYPOINT_REACH, walker.fullSpeed * walker.period);
  // A shove may have put a wall between it and the waypoint: then it goes back along the path.
  if (Steering.stuckTime[eid] > LOST_AFTER && (isLoop || Steering.waypoint[eid] > 0)) retrace(path);
  for (let passed = 0; passed < count; passed++) {
    const waypoint = Steering.waypoint[eid] % count;
    aim.x = path[3 * waypoint];
    aim.z = path[3 * waypoint + 2];
    faceAim();
    if (!isLoop && waypoint === count - 1) return false;
    if (walker.distance > reach || Math.abs(path[3 * waypoint + 1] - walker.y) > Collider.height[eid]) break;
    Steering.waypoint[eid] = (waypoint + 1) % count;
  }
  return true;
}

function retrace(path: Float64Array): void {
  const { Steering } = current.characters;
  const { eid } = walker;
  const count = path.length / 3;
  walker.velocityX = Steering.headingX[eid] * walker.radius;
  walker.velocityZ = Steering.headingZ[eid] * walker.radius;
  if (isOpenAhead(true)) return;
  Steering.waypoint[eid] = (Steering.waypoint[eid] + count - 1) % count;
  Steering.stuckTime[eid] = 0;
}

function followTarget(): SteeringState {
  const { Steering, Position, Collider, internal } = current.characters;
  const { eid } = walker;
  const target = Steering.target[eid];
  if (!Number.isFinite(Position.x[target] + Position.y[target] + Position.z[target])) return SteeringState.Stuck;
  walkersOf(internal).isTarget[target] = 1;
  Steering.goalX[eid] = Position.x[target];
  Steering.goalY[eid] = Position.y[target];
  Steering.goalZ[eid] = Position.z[target];
  aimAtGoal();
  const girth = internal.colliders.has[target] ? Collider.radius[target] : 0;
  const excess = walker.distance - walker.radius - girth - Steering.range[eid];
  if (Steering.goal[eid] === Goal.Chase) {
    if (excess < GOAL_REACH && Math.abs(aim.y - walker.y) < Collider.height[eid] + girth) return SteeringState.Arrived;
    walker.distance = Math.max(excess, 0) + GOAL_REACH;
    brake();
    return SteeringState.Moving;
  }
  if (excess > 0) return SteeringState.Arrived;
  walker.headingX *= -1;
  walker.headingZ *= -1;
  findOpening();
  return SteeringState.Moving;
}

function roam(): SteeringState {
  const { Steering } = current.characters;
  const { eid } = walker;
  // A linear congruential generator: only its high bits count here, and they are good enough for a stroll.
  Steering.random[eid] = Math.imul(Steering.random[eid], 1664525) + 1013904223;
  const veer = (Steering.random[eid] / 2 ** 31 - 1) * (Steering.stuckTime[eid] > PATIENCE ? 8 * VEER : VEER);
  walker.headingX = Steering.headingX[eid] - veer * Steering.headingZ[eid];
  walker.headingZ = Steering.headingZ[eid] + veer * Steering.headingX[eid];
  walker.distance = walker.fullSpeed;
  normalizeHeading();
  findOpening();
  return SteeringState.Moving;
}

/** The cosines of 0, 1, 2, 3 and 4 eighths of a turn. */
const COSINES = [1, Math.SQRT1_2, 0, -Math.SQRT1_2, -1];

/** Turns the heading as little as it takes to miss walls and drops, trying the side of the last heading first. */
function findOpening(): void {
  const { Steering } = current.characters;
  const { eid, headingX, headingZ, speed } = walker;
  const side = headingX * Steering.headingZ[eid] < headingZ * Steering.headingX[eid] ? -1 : 1;
  for (let attempt = 0; attempt < 8; attempt++) {
    const cos = COSINES[(attempt + 1) >> 1];
    const sin = Math.sqrt(1 - cos * cos) * (attempt & 1 ? side : -side);
    walker.headingX = cos * headingX - sin * headingZ;
    walker.headingZ = cos * headingZ + sin * headingX;
    walker.velocityX = walker.headingX * speed;
    walker.velocityZ = walker.headingZ * speed;
    if (isOpenAhead(true)) return;
  }
  walker.speed = 0;
}
