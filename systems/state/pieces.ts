import { Box } from '../../levels/box.js';
import type { Level } from '../../levels/level.js';
import { Pose } from '../../levels/pose.js';
import type { Hit } from '../../levels/probe.js';
import type { sweepLevel } from '../../levels/sweep.js';
import { createNodes, NODE, type Tree } from '../../levels/tree.js';
import type { sweepVicinity } from '../../levels/vicinity/queries.js';
import { createVicinity, type Vicinity } from '../../levels/vicinity/slots.js';
import type { Characters } from '../world.js';
import type { Roster } from './roster.js';

/** One query in its two forms: from a cache, and from the root of the tree. */
export interface LevelQuery {
  cached: typeof sweepVicinity;
  whole: typeof sweepLevel;
}

/** What the other systems need of systems/solids. `addSolid` hands it over, so a game without solids ships none of it. */
export interface SolidCode {
  rememberPoses(characters: Characters): void;
  jumpToTargets(characters: Characters): void;
  refreshTree(characters: Characters): void;
  ask(characters: Characters, query: LevelQuery, hit: Hit): boolean;
}

/** What one solid has beside its component. */
export class Piece {
  readonly shape: Level;
  /** Stands for `shape` in the triangle caches. */
  readonly stamp: number;
  /** `Solid.placedX` and so on, ready for use. */
  readonly pose = new Pose();
  yaw = 0;
  /** Its box in the world, and the larger one that the broad phase holds. */
  readonly box = new Box();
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
    this.stamp = stamp;
  }
}

/** A world's solids and their broad phase. */
export class Pieces {
  readonly roster: Roster;
  readonly byEntity: (Piece | undefined)[];
  code: SolidCode | undefined = undefined;
  /** How many solids `tree` holds. */
  count = 0;
  /** Over the loose boxes. Each leaf's item is an entity. */
  tree: Tree = createNodes(0);
  /** Stands for `tree` in the caches. */
  treeStamp = 0;
  isTreeStale = false;
  /** Per character, the part of `tree` that is near it: see NEAR_SLOT. Empty until the first solid. */
  near: Tree = createNodes(0);
  /** Per character, the triangles near it of the solid under foot. Empty until the first solid that needs it. */
  underfoot: Vicinity = createVicinity(0);
  lastStamp = 0;

  constructor(roster: Roster) {
    this.roster = roster;
    this.byEntity = new Array(roster.has.length).fill(undefined);
  }
}

/** A slot of `Pieces.near` is a box, as in a node, then the stamp of the tree, and the subtrees that reach into it. */
export const NEAR_STAMP = 6;
export const NEAR_COUNT = 7;
export const NEAR_LIST = 8;
export const NEAR_SLOT = 16;

/** A shape with no more triangles than this is searched as fast without a cache. */
const SMALL_SHAPE = 64;

export function isUnderfootCached(shape: Level): boolean {
  return shape.surfaces.length > SMALL_SHAPE;
}

/** Adds a solid's piece, and makes room in the caches. */
export function addPiece(pieces: Pieces, solid: number, shape: Level): void {
  const capacity = pieces.byEntity.length;
  if (pieces.near.links.length === 0) pieces.near = createNodes((capacity * NEAR_SLOT) / NODE);
  if (pieces.underfoot.words.length === 0 && isUnderfootCached(shape)) pieces.underfoot = createVicinity(capacity);
  pieces.byEntity[solid] = new Piece(shape, ++pieces.lastStamp);
  pieces.isTreeStale = true;
}
