import { createField } from './fields.js';

/** What a character has from the solid that it stands on, or stood on last. The systems write it. */
export class Ride {
  /** Metres per second at which the solid carries it. In the air it keeps x and z, on top of `Velocity`. */
  readonly velocityX: Float64Array;
  readonly velocityY: Float64Array;
  readonly velocityZ: Float64Array;
  /** The pose that the solid had when it last carried this character. Metres and radians. */
  readonly solidX: Float64Array;
  readonly solidY: Float64Array;
  readonly solidZ: Float64Array;
  readonly solidYaw: Float64Array;

  constructor(capacity: number) {
    this.velocityX = createField(Float64Array, capacity);
    this.velocityY = createField(Float64Array, capacity);
    this.velocityZ = createField(Float64Array, capacity);
    this.solidX = createField(Float64Array, capacity);
    this.solidY = createField(Float64Array, capacity);
    this.solidZ = createField(Float64Array, capacity);
    this.solidYaw = createField(Float64Array, capacity);
  }
}
