import { createField } from './fields.js';

/**
 * The metres to travel across this tick. It starts each tick at zero. The first system that moves anyone adds
 * `Velocity` times `dt`, so a game can add wind or root motion before that, or edit the plan after `crowdSystem`.
 */
export class Motion {
  readonly x: Float64Array;
  readonly z: Float64Array;

  constructor(capacity: number) {
    this.x = createField(Float64Array, capacity);
    this.z = createField(Float64Array, capacity);
  }
}
