import { measureTriangle, recordSeparation, separation, spine } from './distance.js';
import type { Level } from './level.js';
import { beats, beyond, type Hit, type Probe, spanBeyond } from './probe.js';
import { CONTACT } from './sweep.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, SKIP, subtreeEnd } from './tree.js';

/**
 * Finds the triangle under `root` that reaches deepest into the probe. `hit.rank` is the gap in metres, so start it at
 * 0 or less.
 */
export function findDeepest(level: Level, root: number, probe: Probe, hit: Hit): void {
  const { boxes, links } = level.tree;
  const { x, z, low, high, radius } = probe;
  spine.x = x;
  spine.z = z;
  spine.low = low;
  spine.high = high;
  for (let node = root, end = subtreeEnd(links, root); node < end; ) {
    const wayX = beyond(x, boxes[node + MIN_X], boxes[node + MAX_X]);
    const wayY = spanBeyond(low, high, boxes[node + MIN_Y], boxes[node + MAX_Y]);
    const wayZ = beyond(z, boxes[node + MIN_Z], boxes[node + MAX_Z]);
    const reach = Math.max(radius + hit.rank, 0) + CONTACT;
    const isNear = wayX * wayX + wayY * wayY + wayZ * wayZ <= reach * reach;
    const triangle = links[node + ITEM];
    node = isNear ? node + NODE : links[node + SKIP];
    if (!isNear || triangle === BRANCH) continue;
    measureTriangle(level, triangle);
    if (!beats(separation.distance - radius, triangle, hit)) continue;
    hit.rank = separation.distance - radius;
    recordSeparation(level, triangle, hit);
  }
}
