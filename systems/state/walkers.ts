import { observe, onRemove } from 'bitecs';
import { Goal, SteeringState } from '../../components/steering.js';
import type { Vector } from '../../levels/mesh.js';
import type { Characters } from '../world.js';
import type { Internal } from './internal.js';
import { listRoster, type Roster } from './roster.js';

/** How the steering system follows a navmesh without importing one. */
export interface Guide {
  /** Writes to `aim` the point that a walker should head for. Returns false if no way leads to its goal. */
  lead(characters: Characters, eid: number, aim: Vector): boolean;
  /** The corners between a walker and its goal. */
  trace(characters: Characters, eid: number): Vector[];
}

/** What a world's walkers have beside their component. */
export class Walkers {
  readonly roster: Roster;
  /** Each walker's path, as x, y, z of each point. A path is never changed, only replaced. Saves include them. */
  readonly paths = new Map<number, Float64Array>();
  /** 1 for each entity that may be someone's `Steering.target`. */
  readonly isTarget: Uint8Array;
  /** `Internal.grid` holds everyone's body, as it stood when this tick's first walker looked round. */
  hasGrid = false;
  /** The result of `takeCensus`. */
  readonly census = new Float64Array(256);
  hasCensus = false;
  guide: Guide | undefined = undefined;

  constructor({ world, walkerRoster }: Internal) {
    const { characters } = world;
    this.roster = walkerRoster;
    this.isTarget = new Uint8Array(characters.capacity);
    observe(world, onRemove(characters.Steering), (eid) => dropGoal(characters, eid));
    observe(world, onRemove(characters.Position), (eid) => releaseTarget(characters, eid));
  }
}

/** Made when first needed, so a game without steering ships none of this. */
export function walkersOf(internal: Internal): Walkers {
  internal.walkers ??= new Walkers(internal);
  return internal.walkers;
}

/** Leaves a walker with no goal, and lets go of its motor. */
export function dropGoal({ Steering, Motor, internal }: Characters, eid: number): void {
  Steering.goal[eid] = Goal.None;
  Steering.state[eid] = SteeringState.Idle;
  Steering.target[eid] = Steering.waypoint[eid] = Steering.dodge[eid] = 0;
  Steering.crowdTime[eid] = Steering.stuckTime[eid] = Steering.headway[eid] = 0;
  Motor.moveX[eid] = Motor.moveZ[eid] = 0;
  walkersOf(internal).paths.delete(eid);
}

/** Ends every chase of, and flight from, an entity that is being removed. */
function releaseTarget(characters: Characters, target: number): void {
  const { isTarget, roster } = walkersOf(characters.internal);
  if (!isTarget[target]) return;
  isTarget[target] = 0;
  for (const eid of listRoster(roster)) if (characters.Steering.target[eid] === target) dropGoal(characters, eid);
}
