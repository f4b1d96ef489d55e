import { createField } from './fields.js';

/** What a game's own `Position` or `Velocity` may be made of. */
export type FloatArray = Float64Array | Float32Array | number[];

/** The shape of `Position`, `PreviousPosition` (metres) and `Velocity` (metres per second). */
export interface VectorComponent<Field extends FloatArray = FloatArray> {
  readonly x: Field;
  readonly y: Field;
  readonly z: Field;
}

/** Our own `VectorComponent`. */
export class Vectors implements VectorComponent<Float64Array> {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;

  constructor(capacity: number) {
    this.x = createField(Float64Array, capacity);
    this.y = createField(Float64Array, capacity);
    this.z = createField(Float64Array, capacity);
  }
}
