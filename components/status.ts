import { createEntityField, createField } from './fields.js';

/** Why a move was cut short. */
export enum Blocked {
  None = 0,
  Wall = 1,
  /** A ledge above the knee: `Status.height` says how high. */
  Step = 2,
  /** A face steeper than `maxSlope`: its angle is the arc cosine of `Status.normalY`. */
  Slope = 3,
  /** Something overhead, or no room to stand on the next step. */
  Headroom = 4,
  Character = 5,
}

/** What went wrong for a character this tick. The systems write it, and the next tick reads it. */
export class Status {
  /** 1 while there is no room for it. */
  readonly crushed: Uint8Array;
  /** The solid that is passing through it, or 0. The two do not collide until they are apart. */
  readonly crusher: Uint32Array;
  /** A `Blocked`: the last thing in its way this tick. The fields below mean nothing while it is `None`. */
  readonly blocked: Uint8Array;
  /** The character or solid in the way, or 0 for the base level. */
  readonly entity: Uint32Array;
  /** The triangle in the way, of that solid's shape or of the base level. -1 for a character. */
  readonly triangle: Int32Array;
  /** Metres from the soles up to the point of contact. */
  readonly height: Float32Array;
  /** The upward part of the contact's normal. */
  readonly normalY: Float32Array;

  constructor(capacity: number) {
    this.crushed = createField(Uint8Array, capacity);
    this.crusher = createEntityField(capacity);
    this.blocked = createField(Uint8Array, capacity);
    this.entity = createEntityField(capacity);
    this.triangle = createField(Int32Array, capacity);
    this.height = createField(Float32Array, capacity);
    this.normalY = createField(Float32Array, capacity);
  }
}
