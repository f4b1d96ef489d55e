import { Collider } from './collider.js';
import { Ground } from './ground.js';
import { Motion } from './motion.js';
import { Ride } from './ride.js';
import { Status } from './status.js';
import { type VectorComponent, Vectors } from './vector.js';

/**
 * The components that every character has, each a flat object of arrays indexed by entity id.
 * They are classes because V8 then knows each field's type for good. It forgets that of a literal made a second time.
 */
export class Components {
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

  constructor(capacity: number, adopted: { Position?: VectorComponent; Velocity?: VectorComponent }) {
    this.Position = adopted.Position ?? new Vectors(capacity);
    this.PreviousPosition = new Vectors(capacity);
    this.Velocity = adopted.Velocity ?? new Vectors(capacity);
    this.Motion = new Motion(capacity);
    this.Collider = new Collider(capacity);
    this.Ground = new Ground(capacity);
    this.Ride = new Ride(capacity);
    this.Status = new Status(capacity);
  }
}
