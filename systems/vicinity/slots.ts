import { Box } from '../../levels/box.js';

/**
 * A cache of what is near each of many owners, so that their queries need not start at the root of a level's tree.
 * It changes what a query costs, never what it finds.
 *
 * An owner's slot describes a region and lists what reaches into it. First come the floors, which is whatever the ray
 * could hit, and then the walls, which is whatever the spheres could touch.
 */
export class Vicinity {
  readonly floats: Float32Array;
  /** A second view of the same bytes. */
  readonly words: Int32Array;

  constructor(owners: number) {
    this.floats = new Float32Array(owners * SLOT);
    this.words = new Int32Array(this.floats.buffer);
  }
}

/** Words per slot: eight cache lines. */
export const SLOT = 128;

/** The words at the start of a slot. Lengths are in metres. */
export enum Header {
  /** Which level the slot was filled from. Never 0, which marks an empty slot. */
  Stamp = 0,
  /** The region seen from above. */
  CentreX = 1,
  CentreZ = 2,
  HalfX = 3,
  HalfZ = 4,
  /** The heights between which the walls are complete, and the offset at which their list ends. */
  WallsLow = 5,
  WallsHigh = 6,
  WallsEnd = 7,
  /** The same for the floors. */
  FloorsLow = 8,
  FloorsHigh = 9,
  FloorsEnd = 10,
  /** Cells per metre of the grid in which the floors' footprints are given. */
  CellsPerMetre = 11,
  /** The ray is thinner than the spheres, so the floors are complete only this far in from the region's sides. */
  Inset = 12,
  /** For the owner to note what else it has learnt about the region. Each fill makes it 0. */
  Note = 13,
  /** The triangle that the last floor query found, or 0. It is a hint for `readAhead`, and may be of an older level. */
  LastFloor = 14,
}
export const HEADER = 15;

/** A wall: a subtree, and a plane that has it wholly behind, measured from the centre of the region at `WallsLow`. */
export enum Wall {
  NormalX = 0,
  NormalY = 1,
  NormalZ = 2,
  Offset = 3,
  Node = 4,
}
export const WALL = 5;

/** A floor: its footprint, and a triangle or the complement (`~`) of a subtree. */
export enum Floor {
  Footprint = 0,
  Item = 1,
}
export const FLOOR = 2;

/** What to fill a slot for: floors from `minY` up to `floorsHigh`, and walls from `wallsLow` up to `maxY`. */
export class Region extends Box {
  wallsLow = 0;
  floorsHigh = 0;
  inset = 0;
}
