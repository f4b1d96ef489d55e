import { NEXT } from '../crowd/neighbours.js';
import { current } from '../state/current.js';
import { Header, SLOT } from '../vicinity/slots.js';

// A large crowd outgrows the processor's cache, and each move then waits for memory several times over. These loops read
// what the next few moves will need. They are so short that the processor waits for many of their reads at once.

/** With no more movers than this, most of it is in the cache already, and reading ahead only costs time. */
export const LARGE_CROWD = 8000;
/** How many moves to read for at a time. */
export const BATCH = 16;

/** Takes the sum of all that is read, or the engine would leave the reads out. */
const sink = new Float64Array(1);

/** Reads the last floors and the neighbours of those in `internal.order` from `first` up to `end`. Changes nothing. */
export function readAhead(first: number, end: number): void {
  const { level, Position, Collider, internal } = current.characters;
  const { positions, indices, normals, surfaces } = level;
  const { links } = internal;
  const { words } = internal.vicinity;
  let sum = 0;
  for (let index = first; index < end; index++) {
    const triangle = words[internal.order[index] * SLOT + Header.LastFloor];
    if (triangle < surfaces.length) sum += indices[3 * triangle] + normals[3 * triangle] + surfaces[triangle];
  }
  // A loop of its own, so that the indices have arrived.
  for (let index = first; index < end; index++) {
    const triangle = words[internal.order[index] * SLOT + Header.LastFloor];
    if (triangle < surfaces.length) {
      sum +=
        positions[3 * indices[3 * triangle]] +
        positions[3 * indices[3 * triangle + 1]] +
        positions[3 * indices[3 * triangle + 2]];
    }
  }
  for (let index = first; index < end; index++) {
    for (let link = internal.firstLink[internal.order[index]]; link !== 0; link = links[link + NEXT]) {
      const other = links[link];
      sum +=
        Position.x[other] + Position.y[other] + Position.z[other] + Collider.radius[other] + Collider.height[other];
    }
  }
  sink[0] = sum;
}
