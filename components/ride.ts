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
    this.velocityX = new Float64Array(capacity);
    this.velocityY = new Float64Array(capacity);
    this.velocityZ = new Float64Array(capacity);
    this.solidX = new Float64Array(capacity);
    this.solidY = new Float64Array(capacity);
    this.solidZ = new Float64Array(capacity);
    this.solidYaw = new Float64Array(capacity);
  }
}
