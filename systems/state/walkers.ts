import type { Vector } from '../../levels/mesh.js';
import type { Characters } from '../world.js';
import { Grid } from './grid.js';
import type { Roster } from './roster.js';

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
  /** Everyone's body, as it stood when this tick's first walker looked round. */
  readonly grid: Grid;
  hasGrid = false;
  /** The result of `takeCensus`. */
  readonly census = new Float64Array(256);
  hasCensus = false;
  guide: Guide | undefined = undefined;

  constructor(roster: Roster) {
    this.roster = roster;
    this.isTarget = new Uint8Array(roster.has.length);
    this.grid = new Grid(roster.has.length);
  }
}
