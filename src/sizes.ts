import { refuse } from '../levels/check.js';
import { MAX_COORDINATE } from '../levels/level.js';

/** What `checkPoint` accepts. Asking first saves putting a name together, which allocates. */
export function isCoordinate(value: number): boolean {
  return typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
}

export function isSize(value: number | undefined): boolean {
  return typeof value === 'number' && value >= 0 && value <= MAX_COORDINATE;
}

/** Throws unless `size` is a length in metres. */
export function checkSize(name: string, size: number | undefined): void {
  if (!isSize(size)) refuse(name, `a number from 0 to ${MAX_COORDINATE}`, size);
}
