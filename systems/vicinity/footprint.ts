// A rectangle in a grid of 64 by 64 cells, packed into one integer as four fields of 6 bits with a guard bit above
// each. One subtraction then compares all four sides with those of another: a guard survives if its side overlaps.

export const LAST_CELL = 63;
const GUARDS = 0x8102040;

/** Packs the cells that a rectangle covers. */
export function packFootprint(minX: number, minZ: number, maxX: number, maxZ: number): number {
  return minX | (minZ << 7) | ((LAST_CELL - maxX) << 14) | ((LAST_CELL - maxZ) << 21);
}

/** `query` is a rectangle that was packed with its corners swapped, so that each side faces the opposite one. */
export function overlapsFootprint(query: number, footprint: number): boolean {
  return (((query | GUARDS) - footprint) & GUARDS) === GUARDS;
}
