import { Motion } from '../../components/motion.js';
import { Box } from '../../levels/box.js';
import type { Level } from '../../levels/level.js';
import { Pose } from '../../levels/pose.js';
import type { Hit } from '../../levels/probe.js';
import type { sweepLevel } from '../../levels/sweep.js';
import { createNodes, type Tree } from '../../levels/tree.js';
import type { sweepVicinity } from '../vicinity/queries.js';
import { SLOT, Vicinity } from '../vicinity/slots.js';
import type { Characters } from '../world.js';
import { IdList } from './idList.js';
import type { Internal } from './internal.js';

/** One query in its two forms: from a cache, and from the root of the tree. */
export interface LevelQuery {
  cached: typeof sweepVicinity;
  whole: typeof sweepLevel;
}

/** What the other systems need of systems/solids. `addSolid` hands it over, so a game without solids ships none of it. */
export interface SolidCode {
  rememberPoses(characters: Characters): void;
  jumpToTargets(characters: Characters): void;
  refresh(characters: Characters): void;
  ask(query: LevelQuery, hit: Hit, isInRegion: boolean): boolean;
  findOverlap(hit: Hit): void;
  sweepLastFace(hit: Hit): void;
  wakeUnsupported(): void;
  addRides(): void;
  board(eid: number): void;
  isOutrunning(solid: number): boolean;
  isCaughtByLift(): boolean;
  isStillCrushed(): boolean;
  getOut(): boolean;
}

/** A shape with no more triangles than this is searched as fast without a cache. */
const SMALL_SHAPE = 64;

/** What one solid has beside its component. */
export class Piece {
  readonly shape: Level;
  /** It is worth caching. */
  readonly isLarge: boolean;
  /** Stands for `shape` in the triangle caches. */
  readonly stamp: number;
  /** `Solid.placedX` and so on, ready for use. */
  readonly pose = new Pose();
  yaw = 0;
  /** The box that the broad phase holds: its own, with room to move. */
  readonly looseBox = new Box();
  /** Metres from its axis to the furthest corner of its shape's box. */
  swing = 0;
  /** It has moved or turned before, so the broad phase leaves it room. */
  hasMoved = false;
  hasTurned = false;
  /** The steps in which this tick moves it: 0 if it stands still. */
  slices = 0;

  constructor(shape: Level, stamp: number) {
    this.shape = shape;
    this.isLarge = shape.surfaces.length > SMALL_SHAPE;
    this.stamp = stamp;
  }
}

/** Whether a solid has so far stood still, teleports aside. Any new pose of such a one makes the broad phase stale. */
export function isFixed({ hasMoved, hasTurned }: Piece): boolean {
  return !hasMoved && !hasTurned;
}

/** A world's solids and their broad phase. */
export class Pieces {
  readonly byEntity: (Piece | undefined)[];
  /** How many solids `tree` holds. */
  count = 0;
  /** Each solid's box in the world, as the node of its entity. Empty until the first solid. */
  bounds: Tree = createNodes(0);
  /** Over the loose boxes. Each leaf's item is an entity. */
  tree: Tree = createNodes(0);
  isTreeStale = false;
  /** A solid has come, gone or moved without pushing anybody aside. */
  hasJumped = false;
  /** This tick's poses have been taken up. */
  arePlaced = false;
  /** Per character, the part of `tree` that is near it: see NEAR_SLOT. Empty until the first solid. */
  near = new Int32Array(0);
  /** The moves that solids force on characters. Zero between uses, and empty until the first solid. */
  forced = new Motion(0);
  /** The solids that this tick moves. */
  readonly movers = new IdList();
  lastStamp = 0;

  constructor(capacity: number) {
    this.byEntity = new Array(capacity).fill(undefined);
  }
}

/** Made at first use, so that a game without solids ships none of it. */
export function piecesOf(internal: Internal): Pieces {
  internal.pieces ??= new Pieces(internal.known.length);
  return internal.pieces;
}

/** Words per slot of `Pieces.near`: a count, and that many subtrees. */
export const NEAR_SLOT = 8;

/** Adds a solid's piece, and makes room in the caches. */
export function addPiece(internal: Internal, solid: number, shape: Level): void {
  const pieces = piecesOf(internal);
  const capacity = pieces.byEntity.length;
  if (pieces.near.length === 0) {
    pieces.near = new Int32Array(capacity * NEAR_SLOT);
    pieces.bounds = createNodes(capacity);
    pieces.forced = new Motion(capacity);
  }
  const piece = new Piece(shape, ++pieces.lastStamp);
  if (piece.isLarge && internal.vicinity.words.length === capacity * SLOT)
    internal.vicinity = new Vicinity(2 * capacity);
  pieces.byEntity[solid] = piece;
  pieces.isTreeStale = true;
}
