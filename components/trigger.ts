import { createField } from './fields.js';

/**
 * A volume that notices characters and blocks nobody: a box centred on its `Position`, grown all round by `radius`.
 * A sphere is a box of no size. A change counts from the next tick.
 */
export class Trigger {
  /** Metres along its own X, Y and Z. */
  readonly width: Float32Array;
  readonly height: Float32Array;
  readonly depth: Float32Array;
  /** Metres. */
  readonly radius: Float32Array;
  /** Radians, right-handed about +Y. */
  readonly yaw: Float64Array;
  /** The bits that say which characters it notices. */
  readonly mask: Uint32Array;

  constructor(capacity: number) {
    this.width = createField(Float32Array, capacity);
    this.height = createField(Float32Array, capacity);
    this.depth = createField(Float32Array, capacity);
    this.radius = createField(Float32Array, capacity);
    this.yaw = createField(Float64Array, capacity);
    this.mask = createField(Uint32Array, capacity);
  }
}
