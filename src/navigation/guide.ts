import { GroundState } from '../../components/ground.js';
import { Goal } from '../../components/steering.js';
import type { Vector } from '../../levels/mesh.js';
import { Point } from '../../levels/probe.js';
import { cos, sin } from '../../levels/trig.js';
import { listRoster } from '../../systems/state/roster.js';
import type { Guide } from '../../systems/state/walkers.js';
import type { Characters } from '../../systems/world.js';
import { areJoined, findCell, onMesh } from './cells.js';
import { corner, findCorner } from './funnel.js';
import { type NavMesh, NO_CELL } from './navMesh.js';
import { createPlan, type Plan } from './plan.js';

/** Plans that nobody follows are dropped once there are this many, or twice as many as are followed. */
const LEAST_KEPT = 64;
/** The share of the way to its cell's middle by which the eye is moved, so that it is never on an edge. */
const NUDGE = 1e-3;
/** Seconds for which a lost walker tries one direction, and the radians between tries: the golden angle. */
const TRY_TIME = 0.6;
const TRY_ANGLE = 2.4;

const eye = new Point();
const goal = new Point();

/** Leads a world's walkers over a navmesh. Its plans are a cache: each follows from its goal's cell alone. */
export class NavMeshGuide implements Guide {
  readonly navMesh: NavMesh;
  readonly plans = new Map<number, Plan>();
  private mostPlans = LEAST_KEPT;

  constructor(navMesh: NavMesh) {
    this.navMesh = navMesh;
  }

  lead(characters: Characters, eid: number, aim: Vector): boolean {
    const cell = this.locate(characters, eid);
    if (cell === NO_CELL) return false;
    this.look(this.planFor(characters, eid), cell);
    aim.x = corner.x;
    aim.z = corner.z;
    // A goal in a nook is walked into; any other nook is left by the shortest way.
    if (onMesh.isFar && corner.cell !== NO_CELL) {
      aim.x = onMesh.x;
      aim.z = onMesh.z;
    }
    if (onMesh.isMissing && characters.Ground.state[eid] === GroundState.Grounded) grope(characters, eid, aim);
    characters.Steering.cell[eid] = cell;
    return true;
  }

  trace(characters: Characters, eid: number): Vector[] {
    const corners: Vector[] = [];
    let cell = this.locate(characters, eid);
    while (cell !== NO_CELL) {
      this.look(this.planFor(characters, eid), cell);
      cell = corner.cell;
      if (cell !== NO_CELL) corners.push({ x: corner.x, y: corner.y, z: corner.z });
      eye.x = corner.x;
      eye.z = corner.z;
    }
    return corners;
  }

  /** Sets `eye` and `goal`, and returns the walker's cell, or `NO_CELL` if no way leads from there. */
  private locate({ Position, Steering }: Characters, eid: number): number {
    eye.x = Position.x[eid];
    eye.y = Position.y[eid];
    eye.z = Position.z[eid];
    goal.x = Steering.goalX[eid];
    goal.y = Steering.goalY[eid];
    goal.z = Steering.goalZ[eid];
    let cell = findCell(this.navMesh, eye);
    // In the air it goes on from the cell that it was in last.
    if (cell === NO_CELL) cell = Steering.cell[eid];
    else {
      eye.x = onMesh.x;
      eye.z = onMesh.z;
    }
    return areJoined(this.navMesh, cell, Steering.goalCell[eid]) ? cell : NO_CELL;
  }

  private look(plan: Plan, cell: number): void {
    const { centres } = this.navMesh;
    eye.x += NUDGE * (centres[3 * cell] - eye.x);
    eye.z += NUDGE * (centres[3 * cell + 2] - eye.z);
    findCorner(this.navMesh, plan, cell, eye, goal);
  }

  private planFor(characters: Characters, eid: number): Plan {
    const goalCell = characters.Steering.goalCell[eid];
    let plan = this.plans.get(goalCell);
    if (plan) return plan;
    if (this.plans.size >= this.mostPlans) this.dropUnusedPlans(characters);
    plan = createPlan(this.navMesh, goalCell);
    this.plans.set(goalCell, plan);
    return plan;
  }

  private dropUnusedPlans({ Steering, internal }: Characters): void {
    const navigators = listRoster(internal.walkerRoster).filter((eid) => Steering.goal[eid] === Goal.Navigate);
    const used = new Set(navigators.map((eid) => Steering.goalCell[eid]));
    for (const cell of this.plans.keys()) if (!used.has(cell)) this.plans.delete(cell);
    this.mostPlans = Math.max(LEAST_KEPT, 2 * this.plans.size);
  }
}

/** A crowd can press a walker into a nook with no straight way out. It slides along, and turns when that stops working. */
function grope({ Position, Steering }: Characters, eid: number, aim: Vector): void {
  const tries = Math.floor(Steering.stuckTime[eid] / TRY_TIME);
  aim.x = Position.x[eid] + (tries > 0 ? cos(tries * TRY_ANGLE) : Steering.headingX[eid]);
  aim.z = Position.z[eid] + (tries > 0 ? sin(tries * TRY_ANGLE) : Steering.headingZ[eid]);
}
