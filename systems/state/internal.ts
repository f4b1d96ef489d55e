import type { World } from 'bitecs';
import { createField } from '../../components/fields.js';
import type { Motor } from '../../components/motor.js';
import type { Solid } from '../../components/solid.js';
import type { Steering } from '../../components/steering.js';
import type { Trigger } from '../../components/trigger.js';
import type { Level } from '../../levels/level.js';
import type { Triggers } from '../triggers/state.js';
import { Vicinity } from '../vicinity/slots.js';
import type { CharacterWorld } from '../world.js';
import type { Census } from './census.js';
import { Grid } from './grid.js';
import { MEMO } from './memo.js';
import type { Pieces, SolidCode } from './pieces.js';
import { Roster } from './roster.js';
import type { Walkers } from './walkers.js';

/** How a surface changes a motor that stands on it. */
export interface SurfaceSettings {
  /** Multiplies `Motor.speed`: below 1 for mud. */
  speed: number;
  /** Multiplies `Motor.acceleration`: below 1 for ice. */
  grip: number;
}

/** Whether an entity has a claim in `Internal.grid`. The first two are a boolean's numbers, and `Heaped` is a bit of its own. */
export enum Presence {
  Absent = 0,
  Present = 1,
  /** It has, and stands well inside another character. */
  Heaped = 2,
}

/** A world's caches and working space. Whatever it holds between ticks can be worked out again from the components. */
export class Internal {
  readonly world: CharacterWorld;
  /** Who has `Collider`, `Motor`, `Steering`, `Solid` and `Trigger`. */
  readonly colliders: Roster;
  readonly motors: Roster<Motor>;
  readonly walkerRoster: Roster<Steering>;
  readonly solidRoster: Roster<Solid>;
  readonly triggerRoster: Roster<Trigger>;
  /** See `censusOf`. */
  census: Census | undefined = undefined;
  /** See `walkersOf`, `piecesOf` and `triggersOf`. */
  pieces: Pieces | undefined = undefined;
  walkers: Walkers | undefined = undefined;
  triggers: Triggers | undefined = undefined;
  solidCode: SolidCode | undefined = undefined;
  readonly surfaces = new Map<number, SurfaceSettings>();

  /** The characters that this call of `stepCharacters` is limited to, in id order. */
  only: Int32Array | undefined = undefined;
  readonly activeBuffer: Int32Array;
  readonly isActive: Uint8Array;
  /** A character has been removed since `active` was listed. */
  isActiveStale = false;
  /** Which of the once-a-tick preparations are done. */
  hasMotion = false;
  hasLinks = false;
  /** Each entity's latest row in `contacts`, or -1. */
  readonly lastContact: Int32Array;

  /** Each character's measurements and last position, and what is `Known` about that position. */
  readonly memo: Float64Array;
  readonly known: Uint8Array;
  /** Each character's `LastMove`. */
  readonly lastMove: Uint8Array;
  /** The level that `vicinity` was filled from, and the stamp that stands for it. No two worlds share a stamp. */
  cachedLevel: Level | undefined = undefined;
  levelStamp = 0;
  /** A slot per entity for the base level. The first large solid adds as many again, for a solid nearby. */
  vicinity: Vicinity;

  /** The space that each character may cover this tick. */
  readonly grid: Grid;
  /** While a few characters are stepped, the grid holds only them and those near them. */
  isGridPartial = false;
  /** Each entity's `Presence`. */
  readonly presence: Uint8Array;
  /** Each character's neighbours, as a list in `links` by falling id. A link is two words: who, and the next link. */
  readonly firstLink: Int32Array;
  links: Int32Array;
  linksEnd = 0;

  /** The strength that a shove lends for one plan, and how often each character has passed a shove on. */
  readonly lentStrength: Float64Array;
  readonly shoveRounds: Uint8Array;
  /** Who began the chain of shoves that last reached each character, or 0. */
  readonly instigator: Int32Array;
  /** The result of `orderMoves`. */
  readonly order: Int32Array;
  /** Scratch flags, one per character. Whoever sets them clears them. */
  readonly isMarked: Uint8Array;

  constructor(world: World, capacity: number) {
    this.world = world as CharacterWorld;
    this.colliders = new Roster(world, capacity);
    this.motors = new Roster(world, capacity);
    this.solidRoster = new Roster(world, capacity);
    this.walkerRoster = new Roster(world, capacity);
    this.triggerRoster = new Roster(world, capacity);
    this.activeBuffer = createField(Int32Array, capacity);
    this.isActive = createField(Uint8Array, capacity);
    this.lastContact = createField(Int32Array, capacity).fill(-1);
    this.memo = new Float64Array(capacity * MEMO);
    this.known = createField(Uint8Array, capacity);
    this.lastMove = createField(Uint8Array, capacity);
    this.vicinity = new Vicinity(capacity);
    this.grid = new Grid(capacity);
    this.presence = createField(Uint8Array, capacity);
    this.firstLink = createField(Int32Array, capacity);
    this.links = new Int32Array(4 * capacity);
    this.lentStrength = createField(Float64Array, capacity).fill(Number.NEGATIVE_INFINITY);
    this.shoveRounds = createField(Uint8Array, capacity);
    this.instigator = createField(Int32Array, capacity);
    this.order = createField(Int32Array, capacity);
    this.isMarked = createField(Uint8Array, capacity);
  }
}
