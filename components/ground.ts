import { createEntityField } from './fields.js';

/** What a character has under its feet. */
export const GroundState = {
  Airborne: 0,
  Grounded: 1,
  /** Sliding down something too steep to stand on. */
  Steep: 2,
} as const;
export type GroundState = (typeof GroundState)[keyof typeof GroundState];

/** What a character stands or slides on. The systems write it. */
export interface Ground {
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
}

export function createGround(capacity: number): Ground {
  return {
    state: new Uint8Array(capacity),
    normalX: new Float32Array(capacity),
    normalY: new Float32Array(capacity),
    normalZ: new Float32Array(capacity),
    surface: new Uint16Array(capacity),
    entity: createEntityField(capacity),
    stepped: new Float32Array(capacity),
    landingSpeed: new Float32Array(capacity),
    turn: new Float32Array(capacity),
  };
}
