import type { Level } from '../level.js';
import { Header, SLOT, type Vicinity } from './slots.js';

/** Words in a line of the processor's cache. */
const LINE = 16;

/**
 * Reads the slots of the owners from `first` up to `end`, and the floors that they last stood on, only so that the
 * processor has them at hand. A short loop waits for many reads at once, where a query waits for each in turn.
 */
export function prefetch(
  { words }: Vicinity,
  { positions, indices, normals }: Level,
  owners: Int32Array,
  first: number,
  end: number,
): void {
  let sum = 0;
  for (let index = first; index < end; index++) {
    const slot = owners[index] * SLOT;
    const at = 3 * words[slot + Header.LastFloor];
    sum += words[slot + LINE] + words[slot + 2 * LINE] + words[slot + 3 * LINE] + normals[at];
    sum += positions[3 * indices[at]] + positions[3 * indices[at + 1]] + positions[3 * indices[at + 2]];
  }
  // Slot 0 is nobody's. A sum that went nowhere would be optimised away.
  words[Header.Note] = sum;
}
