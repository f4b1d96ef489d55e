// Turns a row's description into the work that every peer is given, as plain data.
import { buildTree } from '../peers/bvh.js';
import { findPlaces } from './places.js';

const HUMAN = { radius: 0.3, height: 1.8 };

/** Ticks before the timing starts, and ticks timed. Small crowds need more of them for a steady median. */
function planTicks(count, converges) {
  if (count === 1) return { untimed: 12_000, timed: 6000 };
  if (count <= 100) return { untimed: 420, timed: 180 };
  // A crush takes five seconds to form.
  if (count <= 1000) return { untimed: converges ? 300 : 60, timed: 60 };
  return { untimed: 20, timed: 20 };
}

/**
 * `speed` is in m/s and `dt` in seconds. `walking` is the share that does not stand still, and `replaced` the share that
 * is removed and spawned anew each tick. A crowd that `converges` walks to the origin; one that `steers` avoids bumps.
 * With `asManyAsFit`, `count` is only the most. Also returns three-mesh-bvh's `tree` of the level, to judge by.
 */
export function createWork(level, { count, sizes = [HUMAN], asManyAsFit = false, ...manner }) {
  const tree = buildTree(level.mesh);
  const bodies = findPlaces(level, tree, count, sizes);
  if (bodies.length < count && !asManyAsFit) throw new Error(`only ${bodies.length} of ${count} characters fit`);
  const { min, max } = tree.geometry.boundingBox;
  const work = {
    mesh: level.mesh,
    width: Math.max(max.x - min.x, max.z - min.z),
    fallenBelow: min.y - 1,
    bodies,
    count: bodies.length,
    speed: 4,
    dt: 1 / 60,
    walking: 1,
    replaced: 0,
    ...planTicks(bodies.length, manner.converges),
    ...manner,
  };
  return { work, tree };
}
