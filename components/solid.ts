/** A further piece of level. The game moves it by writing its `Position` and `yaw`. */
export interface Solid {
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
}

export function createSolid(capacity: number): Solid {
  return {
    yaw: new Float64Array(capacity),
    previousYaw: new Float64Array(capacity),
    layer: new Uint32Array(capacity),
    mask: new Uint32Array(capacity),
    placedX: new Float64Array(capacity),
    placedY: new Float64Array(capacity),
    placedZ: new Float64Array(capacity),
    placedYaw: new Float64Array(capacity),
  };
}
