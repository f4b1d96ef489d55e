import type { World } from 'bitecs';
import { Components } from '../components/index.js';
import { Motor } from '../components/motor.js';
import { Solid } from '../components/solid.js';
import { Steering } from '../components/steering.js';
import { Trigger } from '../components/trigger.js';
import type { Level } from '../levels/level.js';
import { Contacts } from './state/contacts.js';
import { Internal } from './state/internal.js';
import { componentOf, track } from './state/roster.js';

type Settings = Pick<Characters, 'level' | 'gravity' | 'dt' | 'capacity' | 'onInvalid'> &
  Partial<Pick<Components, 'Position' | 'Velocity'>>;

/** The components that many games have no use for. Each takes its memory when it is first read. */
export const optionalComponents: Pick<Characters, 'Motor' | 'Steering' | 'Solid' | 'Trigger'> & ThisType<Characters> = {
  get Motor(): Motor {
    return componentOf(this.internal.motors, Motor);
  },
  get Steering(): Steering {
    return componentOf(this.internal.walkerRoster, Steering);
  },
  get Solid(): Solid {
    return componentOf(this.internal.solidRoster, Solid);
  },
  get Trigger(): Trigger {
    return componentOf(this.internal.triggerRoster, Trigger);
  },
};

/** What `withCharacters` adds to a world: the components, the settings and this tick's results. */
export class Characters extends Components {
  declare readonly Motor: Motor;
  declare readonly Steering: Steering;
  declare readonly Solid: Solid;
  declare readonly Trigger: Trigger;
  /** The base level. Assign another to replace it. */
  level: Level;
  /** Metres per second squared, downward. */
  gravity: number;
  /** Seconds per tick. */
  dt: number;
  /** Every entity id must be below this. */
  readonly capacity: number;
  /** The characters that this tick moves, in id order. */
  active: Int32Array;
  readonly contacts: Contacts;
  /** Called when a tick finds a value that it cannot use. */
  onInvalid: (error: Error, eid: number) => void;
  /** Caches and working space. Not for games. */
  readonly internal: Internal;

  constructor(world: World, settings: Settings) {
    const { capacity } = settings;
    super(capacity, settings);
    // As its own properties, they are listed with the other components.
    Object.defineProperties(this, Object.getOwnPropertyDescriptors(optionalComponents));
    this.level = settings.level;
    this.gravity = settings.gravity;
    this.dt = settings.dt;
    this.capacity = capacity;
    this.onInvalid = settings.onInvalid;
    this.contacts = new Contacts(capacity);
    this.internal = new Internal(world, capacity);
    this.active = this.internal.activeBuffer.subarray(0, 0);
    track(this.internal.colliders, this.Collider);
  }
}

/** A bitECS world that went through `withCharacters`. */
export type CharacterWorld<Base extends object = World> = Base & { readonly characters: Characters };

/** One stage of a tick. It returns the world, for bitECS's `pipe`. */
export type System = <W extends CharacterWorld>(world: W) => W;
