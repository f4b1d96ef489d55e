import { createEntityField, createField } from './fields.js';

/** What a character has under its feet. */
export enum GroundState {
  Airborne = 0,
  Grounded = 1,
  /** Sliding down something too steep to stand on. */
  Steep = 2,
}

/** What a character stands or slides on. The systems write it. */
export class Ground {
  /** A `GroundState`. */
  readonly state: Uint8Array;
  /** The ground's unit normal. Straight up in the air. */
  readonly normalX: Float32Array;
  readonly normalY: Float32Array;
  readonly normalZ: Float32Array;
  /** The surface under foot. 0 in the air. */
  readonly surface: Uint16Array;
  /** The solid it stands on, or 0. */
  readonly entity: Uint32Array;
  /** Metres stepped up (or down: negative) this tick, slopes aside. Subtract it from a camera and let that fade. */
  readonly stepped: Float32Array;
  /** Metres per second of the fall that ended this tick, else 0. */
  readonly landingSpeed: Float32Array;
  /** Radians by which the solid under foot turned it this tick. Add it to a camera's yaw. */
  readonly turn: Float32Array;

  constructor(capacity: number) {
    this.state = createField(Uint8Array, capacity);
    this.normalX = createField(Float32Array, capacity);
    this.normalY = createField(Float32Array, capacity);
    this.normalZ = createField(Float32Array, capacity);
    this.surface = createField(Uint16Array, capacity);
    this.entity = createEntityField(capacity);
    this.stepped = createField(Float32Array, capacity);
    this.landingSpeed = createField(Float32Array, capacity);
    this.turn = createField(Float32Array, capacity);
  }
}
