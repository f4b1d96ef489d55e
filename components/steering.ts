import { createEntityField, createField } from './fields.js';

/** What a walker has been told to do. */
export enum Goal {
  /** Nothing: the game may drive its motor. */
  None = 0,
  Point = 1,
  Path = 2,
  /** A path that starts again at its end. */
  Loop = 3,
  Chase = 4,
  Flee = 5,
  Wander = 6,
  /** A point, by way of the world's navmesh. */
  Navigate = 7,
}

/** How a walker is getting on. */
export enum SteeringState {
  /** It has no goal. */
  Idle = 0,
  Moving = 1,
  /** It stands at its goal or in the crowd round it, has caught up with its target, or has fled far enough. */
  Arrived = 2,
  /** It has made no headway for two seconds, and is still trying. */
  Stuck = 3,
}

/** Turns a goal into motor input. `steerTo` and its kin write the goal, and the system the rest. */
export class Steering {
  /** A `Goal`. */
  readonly goal: Uint8Array;
  /** A `SteeringState`. */
  readonly state: Uint8Array;
  /** 1 if it steers round other characters. They block it either way. */
  readonly avoids: Uint8Array;
  /** Whom it chases or flees, or 0. */
  readonly target: Uint32Array;
  /** Metres: how near a chaser comes, and how far one who flees runs. */
  readonly range: Float32Array;
  /** Metres: the point, the end of the path, or where the target was last seen. */
  readonly goalX: Float64Array;
  readonly goalY: Float64Array;
  readonly goalZ: Float64Array;
  /** The index of the path's point that it is walking to. */
  readonly waypoint: Uint32Array;
  /** The navmesh cells that it and its goal are in. */
  readonly cell: Int32Array;
  readonly goalCell: Int32Array;
  /** Seconds since it last made headway. */
  readonly stuckTime: Float32Array;
  /** Metres of headway since then. */
  readonly headway: Float32Array;
  /** Seconds that it has spent at the edge of the crowd round its goal. */
  readonly crowdTime: Float32Array;
  /** Metres: where it last decided where to go. */
  readonly lastX: Float64Array;
  readonly lastZ: Float64Array;
  /** The unit direction that it would take if nobody were in the way. */
  readonly headingX: Float32Array;
  readonly headingZ: Float32Array;
  /** The sine of its turn to the right to get round strangers, which those behind it copy. */
  readonly dodge: Float32Array;
  /** Metres to the point that it is heading for. After arrival, how far from the goal it came to rest. */
  readonly distance: Float32Array;
  /** Seconds until it next decides where to go. 0 after a new order. */
  readonly wait: Float32Array;
  /** The state of its random numbers. */
  readonly random: Uint32Array;

  constructor(capacity: number) {
    this.goal = createField(Uint8Array, capacity);
    this.state = createField(Uint8Array, capacity);
    this.avoids = createField(Uint8Array, capacity);
    this.target = createEntityField(capacity);
    this.range = createField(Float32Array, capacity);
    this.goalX = createField(Float64Array, capacity);
    this.goalY = createField(Float64Array, capacity);
    this.goalZ = createField(Float64Array, capacity);
    this.waypoint = createField(Uint32Array, capacity);
    this.cell = createField(Int32Array, capacity);
    this.goalCell = createField(Int32Array, capacity);
    this.stuckTime = createField(Float32Array, capacity);
    this.headway = createField(Float32Array, capacity);
    this.crowdTime = createField(Float32Array, capacity);
    this.lastX = createField(Float64Array, capacity);
    this.lastZ = createField(Float64Array, capacity);
    this.headingX = createField(Float32Array, capacity);
    this.headingZ = createField(Float32Array, capacity);
    this.dodge = createField(Float32Array, capacity);
    this.distance = createField(Float32Array, capacity);
    this.wait = createField(Float32Array, capacity);
    this.random = createField(Uint32Array, capacity);
  }
}
