import { addComponent, hasComponent } from 'bitecs';
import { Goal, SteeringState } from '../components/steering.js';
import { checkNotNegative, refuse } from '../levels/check.js';
import type { Vector } from '../levels/mesh.js';
import { createRandom } from '../levels/random.js';
import { cos, sin } from '../levels/trig.js';
import { extras } from '../systems/order.js';
import { dropGoal, walkersOf } from '../systems/state/walkers.js';
import { steeringSystem } from '../systems/steering.js';
import type { CharacterWorld } from '../systems/world.js';
import { checkCharacter, checkPoint } from './checks.js';
import { clearFields } from './fields.js';
import { addMotor } from './motor.js';

// Each order replaces the last. A character that has no motor gets the default one.

export interface PathOptions {
  /** Go on from the last point to the first, for ever. The default is false. */
  loop?: boolean;
}

export interface TargetOptions {
  /** Metres between the two bodies. The default is 0 for `chase` and 10 for `flee`. */
  distance?: number;
}

export interface WanderOptions {
  /** A whole number. Walkers that share a seed still go their own ways. The default is 1. */
  seed?: number;
}

/** Walks a character straight to a point, in metres. Many who are sent to one point settle round it. */
export function steerTo(world: CharacterWorld, eid: number, point: Vector): void {
  checkCharacter('steerTo', world, eid);
  checkPoint('steerTo', point?.x, point?.y, point?.z);
  sendTo(world, eid, Goal.Point, point);
}

/** Walks a character through points on the ground, in metres. The points are copied. */
export function steerAlong(
  world: CharacterWorld,
  eid: number,
  points: readonly Vector[],
  { loop = false }: PathOptions = {},
): void {
  checkCharacter('steerAlong', world, eid);
  if (!(points?.length > 0)) refuse('steerAlong: points', 'an array of at least one { x, y, z }', points);
  const path = new Float64Array(3 * points.length);
  for (let index = 0; index < points.length; index++) {
    const point = points[index];
    checkPoint(`steerAlong: points[${index}]`, point?.x, point?.y, point?.z);
    path.set([point.x, point.y, point.z], 3 * index);
  }
  sendTo(world, eid, loop && points.length > 1 ? Goal.Loop : Goal.Path, points[points.length - 1]);
  walkersOf(world.characters.internal).paths.set(eid, path);
}

/** Runs straight after any entity that has `Position`, until the next order or the target's removal. */
export function chase(world: CharacterWorld, eid: number, target: number, { distance = 0 }: TargetOptions = {}): void {
  setTarget('chase', world, eid, target, distance);
}

/** Runs from any entity that has `Position` whenever it is near, minding walls and drops. */
export function flee(world: CharacterWorld, eid: number, target: number, { distance = 10 }: TargetOptions = {}): void {
  setTarget('flee', world, eid, target, distance);
}

/** Strolls about, turning away from walls and drops. */
export function wander(world: CharacterWorld, eid: number, { seed = 1 }: WanderOptions = {}): void {
  checkCharacter('wander', world, eid);
  if (!Number.isSafeInteger(seed)) refuse('wander: seed', 'a whole number', seed);
  const random = createRandom((seed % 2 ** 30) * 2 ** 22 + eid);
  const angle = 2 * Math.PI * random();
  const { Steering } = world.characters;
  giveOrder(world, eid, Goal.Wander);
  Steering.headingX[eid] = cos(angle);
  Steering.headingZ[eid] = sin(angle);
  Steering.random[eid] = 2 ** 32 * random();
}

/** Drops a character's goal and zeroes its motor's input, which is then the game's to write. */
export function stop(world: CharacterWorld, eid: number): void {
  checkCharacter('stop', world, eid);
  dropGoal(world.characters, eid);
}

/** Sets whether a character steers round others, as it does by default. A horde does not. It outlasts orders. */
export function setAvoidance(world: CharacterWorld, eid: number, avoids: boolean): void {
  checkCharacter('setAvoidance', world, eid);
  if (typeof avoids !== 'boolean') refuse('setAvoidance: avoids', 'true or false', avoids);
  addSteering(world, eid);
  world.characters.Steering.avoids[eid] = Number(avoids);
}

/** The points that a walker has yet to visit, ending with its goal: one lap of a loop, and none if it has no place to go. */
export function remainingPath(world: CharacterWorld, eid: number): Vector[] {
  checkCharacter('remainingPath', world, eid);
  const { Steering, internal } = world.characters;
  const goal = Steering.goal[eid];
  if (goal === Goal.None || goal === Goal.Wander || goal === Goal.Flee) return [];
  const path = walkersOf(internal).paths.get(eid);
  if (path) {
    const first = 3 * Steering.waypoint[eid];
    return Array.from({ length: (path.length - (goal === Goal.Loop ? 0 : first)) / 3 }, (_, index) => {
      const at = (first + 3 * index) % path.length;
      return { x: path[at], y: path[at + 1], z: path[at + 2] };
    });
  }
  const corners = (goal === Goal.Navigate && walkersOf(internal).guide?.trace(world.characters, eid)) || [];
  return [...corners, { x: Steering.goalX[eid], y: Steering.goalY[eid], z: Steering.goalZ[eid] }];
}

export function sendTo(world: CharacterWorld, eid: number, goal: Goal, { x, y, z }: Vector): void {
  const { Steering } = world.characters;
  giveOrder(world, eid, goal);
  Steering.goalX[eid] = x;
  Steering.goalY[eid] = y;
  Steering.goalZ[eid] = z;
}

function setTarget(
  caller: 'chase' | 'flee',
  world: CharacterWorld,
  eid: number,
  target: number,
  distance: number,
): void {
  checkCharacter(caller, world, eid);
  const { Steering, Position, capacity, internal } = world.characters;
  if (!(target < capacity && target !== eid && hasComponent(world, target, Position)))
    refuse(`${caller}: target`, 'another entity that has Position', target);
  checkNotNegative(`${caller}: distance`, distance);
  const place = { x: Position.x[target], y: Position.y[target], z: Position.z[target] };
  sendTo(world, eid, caller === 'chase' ? Goal.Chase : Goal.Flee, place);
  Steering.target[eid] = target;
  Steering.range[eid] = distance;
  walkersOf(internal).isTarget[target] = 1;
}

function giveOrder(world: CharacterWorld, eid: number, goal: Goal): void {
  const { Steering, Position, internal } = world.characters;
  if (!internal.motors.has[eid]) addMotor(world, eid);
  addSteering(world, eid);
  dropGoal(world.characters, eid);
  Steering.goal[eid] = goal;
  Steering.state[eid] = SteeringState.Moving;
  Steering.wait[eid] = 0;
  Steering.lastX[eid] = Position.x[eid];
  Steering.lastZ[eid] = Position.z[eid];
}

function addSteering(world: CharacterWorld, eid: number): void {
  const { Steering, internal } = world.characters;
  extras.steering = steeringSystem;
  if (internal.walkerRoster.has[eid]) return;
  clearFields(Steering, eid);
  Steering.avoids[eid] = 1;
  addComponent(world, eid, Steering);
}
