import { type Collider, createCollider } from './collider.js';
import { createGround, type Ground } from './ground.js';
import { createMotion, type Motion } from './motion.js';
import { createMotor, type Motor } from './motor.js';
import { createRide, type Ride } from './ride.js';
import { createSolid, type Solid } from './solid.js';
import { createStatus, type Status } from './status.js';
import { createSteering, type Steering } from './steering.js';
import { createTrigger, type Trigger } from './trigger.js';
import { createVectorComponent, type VectorComponent } from './vector.js';

/** All state that outlives a tick: one world's components, each a flat object of arrays indexed by entity id. */
export interface Components {
  /** Metres: the point between the soles. Writing it teleports a character, and moves a solid. */
  readonly Position: VectorComponent;
  /** Metres: `Position` before this tick, to interpolate from. */
  readonly PreviousPosition: VectorComponent<Float64Array>;
  /** Metres per second, relative to the solid under foot. Input and output: what hits a wall is taken out of it. */
  readonly Velocity: VectorComponent;
  readonly Motion: Motion;
  readonly Collider: Collider;
  readonly Ground: Ground;
  readonly Ride: Ride;
  readonly Status: Status;
  readonly Motor: Motor;
  readonly Steering: Steering;
  readonly Solid: Solid;
  readonly Trigger: Trigger;
}

export function createComponents(
  capacity: number,
  adopted: Partial<Pick<Components, 'Position' | 'Velocity'>>,
): Components {
  return {
    Position: adopted.Position ?? createVectorComponent(capacity),
    PreviousPosition: createVectorComponent(capacity),
    Velocity: adopted.Velocity ?? createVectorComponent(capacity),
    Motion: createMotion(capacity),
    Collider: createCollider(capacity),
    Ground: createGround(capacity),
    Ride: createRide(capacity),
    Status: createStatus(capacity),
    Motor: createMotor(capacity),
    Steering: createSteering(capacity),
    Solid: createSolid(capacity),
    Trigger: createTrigger(capacity),
  };
}
