import { Box } from '../../levels/box.js';
import type { Level } from '../../levels/level.js';
import { createNearby, type Nearby } from '../../levels/nearby.js';
import { Pose } from '../../levels/pose.js';
import { createNodes, type Tree } from '../../levels/tree.js';
import type { Roster } from './roster.js';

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
  /** How many solids `tree` holds. */
  count = 0;
  /** Over the loose boxes. Each leaf's item is an entity. */
  tree: Tree = createNodes(0);
  /** Stands for `tree` in the caches. */
  treeStamp = 0;
  isTreeStale = false;
  /** Per character: the solids near it, and the triangles near it of the solid under foot. Sized by the first solid. */
  nearbySolids: Nearby = createNearby(0, 0);
  nearbyUnderfoot: Nearby = createNearby(0, 0);
  lastStamp = 0;

  constructor(roster: Roster) {
    this.roster = roster;
    this.byEntity = new Array(roster.has.length).fill(undefined);
  }
}
