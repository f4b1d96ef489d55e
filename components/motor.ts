import { createField } from './fields.js';

/** Turns input into `Velocity`. The first four fields are the input, the last three the motor's own memory. */
export class Motor {
  /** Where to go, in world space, as a share of `speed`. Cut to length 1. */
  readonly moveX: Float64Array;
  readonly moveZ: Float64Array;
  /** Set 1 when the button goes down. A tick consumes it. */
  readonly jump: Uint8Array;
  /** Set 1 when the button comes up, to cut the jump short. A tick consumes it. */
  readonly cutJump: Uint8Array;
  /** Metres per second at full input. */
  readonly speed: Float64Array;
  /** Metres per second squared, on the ground: how fast it starts, stops and shakes off knockback. */
  readonly acceleration: Float32Array;
  /** Metres per second squared, in the air and on steep faces. */
  readonly airAcceleration: Float32Array;
  /** Metres from take-off to the apex. */
  readonly jumpHeight: Float32Array;
  /** Seconds after walking off an edge in which it can still jump. */
  readonly coyoteTime: Float32Array;
  /** Seconds for which a press in the air waits for the ground. */
  readonly jumpBuffer: Float32Array;
  /** Metres per second. */
  readonly maxFallSpeed: Float32Array;
  /** Multiplies the world's gravity. */
  readonly gravityScale: Float32Array;
  /** Seconds of `coyoteTime` left. */
  readonly coyoteLeft: Float32Array;
  /** Seconds of `jumpBuffer` left. */
  readonly bufferLeft: Float32Array;
  /** A `JumpPhase`. */
  readonly jumpPhase: Uint8Array;

  constructor(capacity: number) {
    this.moveX = createField(Float64Array, capacity);
    this.moveZ = createField(Float64Array, capacity);
    this.jump = createField(Uint8Array, capacity);
    this.cutJump = createField(Uint8Array, capacity);
    this.speed = createField(Float64Array, capacity);
    this.acceleration = createField(Float32Array, capacity);
    this.airAcceleration = createField(Float32Array, capacity);
    this.jumpHeight = createField(Float32Array, capacity);
    this.coyoteTime = createField(Float32Array, capacity);
    this.jumpBuffer = createField(Float32Array, capacity);
    this.maxFallSpeed = createField(Float32Array, capacity);
    this.gravityScale = createField(Float32Array, capacity);
    this.coyoteLeft = createField(Float32Array, capacity);
    this.bufferLeft = createField(Float32Array, capacity);
    this.jumpPhase = createField(Uint8Array, capacity);
  }
}

export enum JumpPhase {
  None = 0,
  /** Rising from a jump that can still be cut short. */
  Rising = 1,
  /** The button came up while the press was still waiting for the ground. */
  Released = 2,
}
