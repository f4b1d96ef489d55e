import { MAX_TRIANGLES } from '../mesh.js';

/** Enough for the most triangles with no vertex shared. */
export const MAX_VERTICES = 3 * MAX_TRIANGLES;

/** Just under 2 GiB, the most that Node and browsers read in one piece. */
export const MAX_BYTES = 2_000_000_000;

/** Corners of one OBJ face. Cutting up a concave polygon can take time that grows with their square. */
export const MAX_CORNERS = 20_000;

/** Throws if there are more than `limit` of `things`. */
export function checkLimit(count: number, limit: number, things: string): void {
  if (count <= limit) return;
  throw new Error(`${count.toLocaleString('en')} ${things} are over the limit of ${limit.toLocaleString('en')}`);
}
