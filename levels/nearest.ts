import { measureTriangle, recordSeparation, separation, spine } from './distance.js';
import type { Level } from './level.js';
import { beats, type Hit, type Probe } from './probe.js';
import { mayReachNode } from './sweep.js';
import { BRANCH, ITEM, NODE, SKIP, subtreeEnd } from './tree.js';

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
    const isNear = mayReachNode(boxes, node, probe, hit);
    const triangle = links[node + ITEM];
    node = isNear ? node + NODE : links[node + SKIP];
    if (!isNear || triangle === BRANCH) continue;
    measureTriangle(level, triangle);
    if (!beats(separation.distance - radius, triangle, hit)) continue;
    hit.rank = separation.distance - radius;
    recordSeparation(level, triangle, hit);
  }
}
