import { Goal, SteeringState } from '../components/steering.js';
import { prepareLevel } from './prepare.js';
import { current } from './state/current.js';
import { walkersOf } from './state/walkers.js';
import { avoidNeighbours } from './steering/avoid.js';
import { pursueGoal } from './steering/goals.js';
import { findNearest } from './steering/nearest.js';
import { joinCrowd } from './steering/settle.js';
import { DECISION_PERIOD, walker } from './steering/walker.js';
import type { CharacterWorld } from './world.js';

/** Seconds without headway after which a walker is `Stuck`. */
const STUCK_AFTER = 2;
/** Headway is as far as a walker gets in this many seconds at full speed. */
const HEADWAY_TIME = 0.1;
/** Walkers that get their orders together are dealt into this many groups, which decide in turn. */
const TURNS = 6;

/**
 * Turns each walker's goal into motor input, and steers it round its neighbours.
 *
 * Reads `Steering`, `Position`, `Velocity` and `Collider`. Writes `Steering`, `Motor.moveX` and `moveZ`. Without it
 * goals do nothing, and the game writes the motor's input itself.
 */
export function steeringSystem<W extends CharacterWorld>(world: W): W {
  const { characters } = world;
  const { active, dt, internal } = characters;
  if (internal.walkerRoster.top === 0 || dt === 0) return world;
  const { goal, wait } = characters.Steering;
  prepareLevel(characters);
  walkersOf(internal).hasGrid = walkersOf(internal).hasCensus = false;
  walker.period = DECISION_PERIOD + dt;
  for (let index = 0; index < active.length; index++) {
    const eid = active[index];
    if (goal[eid] === Goal.None) continue;
    const left = wait[eid];
    if (left > 1.5 * dt) wait[eid] = left - dt;
    else {
      wait[eid] = left === 0 ? (DECISION_PERIOD * (1 + (eid % TURNS))) / TURNS : DECISION_PERIOD;
      decide(eid);
    }
  }
  return world;
}

function decide(eid: number): void {
  const { Steering, Position, Collider, Motor } = current.characters;
  walker.eid = eid;
  walker.x = Position.x[eid];
  walker.y = Position.y[eid];
  walker.z = Position.z[eid];
  walker.radius = Collider.radius[eid];
  walker.speed = walker.fullSpeed = Motor.speed[eid];
  let state = pursueGoal();
  if (state === SteeringState.Moving) state = mindNeighbours();
  const isDriven = state === SteeringState.Moving && walker.fullSpeed > 0;
  Motor.moveX[eid] = isDriven ? walker.velocityX / walker.fullSpeed : 0;
  Motor.moveZ[eid] = isDriven ? walker.velocityZ / walker.fullSpeed : 0;
  if (state !== SteeringState.Arrived) state = noteHeadway(state);
  else if (Steering.state[eid] !== state) noteArrival();
  Steering.state[eid] = state;
  Steering.lastX[eid] = walker.x;
  Steering.lastZ[eid] = walker.z;
}

function mindNeighbours(): SteeringState {
  const { avoids, stuckTime, crowdTime } = current.characters.Steering;
  const { eid, canSettle } = walker;
  const mayHaveMetCrowd = canSettle && (stuckTime[eid] > DECISION_PERIOD || crowdTime[eid] > 0);
  walker.neighbours = avoids[eid] || mayHaveMetCrowd ? findNearest() : 0;
  walker.hasNeighboursInFocus = false;
  if (canSettle && joinCrowd()) return SteeringState.Arrived;
  walker.velocityX = walker.headingX * walker.speed;
  walker.velocityZ = walker.headingZ * walker.speed;
  if (avoids[eid]) avoidNeighbours();
  return SteeringState.Moving;
}

function noteHeadway(state: SteeringState): SteeringState {
  const { Steering, dt } = current.characters;
  const { eid } = walker;
  const enough = HEADWAY_TIME * walker.fullSpeed;
  const gain =
    (walker.x - Steering.lastX[eid]) * Steering.headingX[eid] +
    (walker.z - Steering.lastZ[eid]) * Steering.headingZ[eid];
  // Lost ground has to be made up, so going to and fro is no headway; but a long shove is soon forgiven.
  Steering.headway[eid] = Math.max(Steering.headway[eid] + gain, -5 * enough);
  Steering.stuckTime[eid] += Math.max(DECISION_PERIOD, dt);
  if (Steering.headway[eid] > enough) Steering.headway[eid] = Steering.stuckTime[eid] = 0;
  Steering.headingX[eid] = walker.headingX;
  Steering.headingZ[eid] = walker.headingZ;
  Steering.distance[eid] = walker.distance;
  return Steering.stuckTime[eid] > STUCK_AFTER ? SteeringState.Stuck : state;
}

function noteArrival(): void {
  const { Steering } = current.characters;
  const { eid } = walker;
  Steering.distance[eid] = walker.goalDistance;
  Steering.headway[eid] = Steering.crowdTime[eid] = Steering.stuckTime[eid] = 0;
}
