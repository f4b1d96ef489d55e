/** What a game's own `Position` or `Velocity` may be made of. */
export type FloatArray = Float64Array | Float32Array | number[];

/** The shape of `Position`, `PreviousPosition` (metres) and `Velocity` (metres per second). */
export interface VectorComponent<Field extends FloatArray = FloatArray> {
  readonly x: Field;
  readonly y: Field;
  readonly z: Field;
}

export function createVectorComponent(capacity: number): VectorComponent<Float64Array> {
  return { x: new Float64Array(capacity), y: new Float64Array(capacity), z: new Float64Array(capacity) };
}
