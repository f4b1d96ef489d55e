// The records that queries read and write. They are classes so that each has a hidden class of its own, whose
// doubles the engine updates in place: as arguments or results they would be allocated.

export class Point {
  x = 0;
  y = 0;
  z = 0;
}

/** An upright capsule, the spine from `low` to `high` thickened by `radius`, and where it is going. Metres. */
export class Probe {
  x = 0;
  z = 0;
  low = 0;
  high = 0;
  radius = 0;
  moveX = 0;
  moveY = 0;
  moveZ = 0;
  /** For floor queries: the least upward part of a face's normal. */
  minUp = 0;

  setMove(x: number, y: number, z: number): void {
    this.moveX = x;
    this.moveY = y;
    this.moveZ = z;
  }
}

export const NO_TRIANGLE = -1;

/**
 * The best find of a query so far. Its doubles start at -0: from 0 V8 would take them for integers, and later discard
 * the code that it had compiled for that layout.
 */
export class Hit {
  /** Lower is better. Each query says what it measures, and looks no further than the value it starts with. */
  rank = -0;
  /** Of two equal finds the lower triangle wins, so the order of the search never shows. */
  triangle = NO_TRIANGLE;
  /** Whose triangle or capsule it is: 0 for the base level. */
  entity = 0;
  surface = 0;
  x = -0;
  y = -0;
  z = -0;
  /** A unit vector towards the probe. */
  normalX = -0;
  normalY = -0;
  normalZ = -0;
  /** The normal is the face's own, not that of an edge or a corner. */
  onFace = false;
  /** The height of the triangle's highest corner. Floor queries leave it and `onFace` alone. */
  top = -0;
}

export function resetHit(hit: Hit, rank: number): void {
  hit.rank = rank;
  hit.triangle = NO_TRIANGLE;
  hit.entity = 0;
}

/** Hot code spells this out, because a double that is passed on may be allocated. */
export function beats(rank: number, triangle: number, hit: Hit): boolean {
  const best = hit.rank;
  return rank === best ? triangle < hit.triangle : rank < best;
}

/** -1 or 1, without a branch. */
export function signOf(isNegative: boolean): number {
  return 1 - 2 * +isNegative;
}

/** How far `value` lies outside a span: negative below it, positive above it, 0 within. */
export function beyond(value: number, min: number, max: number): number {
  return value - Math.max(min, Math.min(max, value));
}

/** How far the span from `low` to `high` lies above (positive) or below (negative) another. */
export function spanBeyond(low: number, high: number, min: number, max: number): number {
  return Math.max(low - max, 0) + Math.min(high - min, 0);
}

export function copyHit(from: Hit, to: Hit): void {
  to.rank = from.rank;
  to.triangle = from.triangle;
  to.entity = from.entity;
  to.surface = from.surface;
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
  to.normalX = from.normalX;
  to.normalY = from.normalY;
  to.normalZ = from.normalZ;
  to.onFace = from.onFace;
  to.top = from.top;
}
