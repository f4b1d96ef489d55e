import { createField } from './fields.js';

/** A further piece of level. The game moves it by writing its `Position` and `yaw`. */
export class Solid {
  /** Radians, right-handed about +Y. It turns there the shorter way round. */
  readonly yaw: Float64Array;
  /** Radians: the yaw before this tick, to interpolate from. */
  readonly previousYaw: Float64Array;
  /** The bits that say what it is. */
  readonly layer: Uint32Array;
  /** The bits that say which characters it blocks. */
  readonly mask: Uint32Array;
  /** The pose at which it collides: a tick brings it up to the one the game wrote. Metres and radians. */
  readonly placedX: Float64Array;
  readonly placedY: Float64Array;
  readonly placedZ: Float64Array;
  readonly placedYaw: Float64Array;

  constructor(capacity: number) {
    this.yaw = createField(Float64Array, capacity);
    this.previousYaw = createField(Float64Array, capacity);
    this.layer = createField(Uint32Array, capacity);
    this.mask = createField(Uint32Array, capacity);
    this.placedX = createField(Float64Array, capacity);
    this.placedY = createField(Float64Array, capacity);
    this.placedZ = createField(Float64Array, capacity);
    this.placedYaw = createField(Float64Array, capacity);
  }
}
