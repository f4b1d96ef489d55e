import { createField } from './fields.js';

/** Who moves a character. */
export enum Mode {
  /** The systems move it. */
  Simulated = 0,
  /** Only the game moves it. It still blocks others. */
  Scripted = 1,
  /** It neither moves nor blocks. */
  Disabled = 2,
}

export const DEFAULT_LAYER = 1;
export const ALL_LAYERS = 0xffffffff;

/** A character's shape and rules. Having it makes an entity a character. A change counts from the next tick. */
export class Collider {
  /** Metres, of all three spheres. */
  readonly radius: Float64Array;
  /** Metres from the soles to the crown. */
  readonly height: Float64Array;
  /** Metres from the soles to the knee: the highest step it takes. */
  readonly stepHeight: Float64Array;
  /** Radians: the steepest slope it stands on. */
  readonly maxSlope: Float64Array;
  /** The stronger shoves the weaker. Equals block each other. */
  readonly strength: Float64Array;
  /** The bits that say what it is. */
  readonly layer: Uint32Array;
  /** The bits that say what it collides with. */
  readonly mask: Uint32Array;
  /** A `Mode`. */
  readonly mode: Uint8Array;

  constructor(capacity: number) {
    this.radius = createField(Float64Array, capacity);
    this.height = createField(Float64Array, capacity);
    this.stepHeight = createField(Float64Array, capacity);
    this.maxSlope = createField(Float64Array, capacity);
    this.strength = createField(Float64Array, capacity);
    this.layer = createField(Uint32Array, capacity);
    this.mask = createField(Uint32Array, capacity);
    this.mode = createField(Uint8Array, capacity);
  }
}
