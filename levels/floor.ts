import type { Level } from './level.js';
import { type Hit, Point, type Probe, signOf } from './probe.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, SKIP, subtreeEnd } from './tree.js';

/** Metres by which a height worked out from a face's slope may be above its corners. */
export const ROUNDING = 1e-9;

/** The nearest point of a triangle's rim, with x and z measured from the probe. */
class Rim extends Point {
  squared = 0;
}
const rim = new Rim();

/**
 * Finds the highest floor under `root` between `probe.high` and `probe.low`, of faces no steeper than `probe.minUp`.
 * With no radius it is a ray straight down. With one, a face that the ray misses counts by the nearest point of its
 * rim. `hit.rank` is the drop from `probe.high`, so start it at infinity.
 */
export function findFloor(level: Level, root: number, probe: Probe, hit: Hit): void {
  const { boxes, links } = level.tree;
  const { x, z, low, high, radius } = probe;
  for (let node = root, end = subtreeEnd(links, root); node < end; ) {
    const isNear =
      boxes[node + MIN_X] <= x + radius &&
      boxes[node + MAX_X] >= x - radius &&
      boxes[node + MIN_Z] <= z + radius &&
      boxes[node + MAX_Z] >= z - radius &&
      boxes[node + MIN_Y] <= high &&
      boxes[node + MAX_Y] >= low &&
      high - boxes[node + MAX_Y] <= hit.rank + ROUNDING;
    if (isNear && links[node + ITEM] !== BRANCH) tryFloors(level, links, node + ITEM, node + ITEM + 1, probe, hit);
    node = isNear ? node + NODE : links[node + SKIP];
  }
}

/**
 * `findFloor` for the items from `first` up to `end`, each a triangle or the complement (`~`) of a subtree. Going straight
 * down, the ray needs only x and z to decide a hit.
 */
export function tryFloors(level: Level, items: Int32Array, first: number, end: number, probe: Probe, hit: Hit): void {
  const { positions, indices, normals } = level;
  for (let index = first; index < end; index++) {
    const triangle = items[index];
    if (triangle < 0) {
      findFloor(level, ~triangle, probe, hit);
      continue;
    }
    const up = normals[3 * triangle + 1];
    if (Math.abs(up) < probe.minUp) continue;
    const a = 3 * indices[3 * triangle];
    const b = 3 * indices[3 * triangle + 1];
    const c = 3 * indices[3 * triangle + 2];
    let { x, z } = probe;
    const aX = positions[a] - x;
    const aZ = positions[a + 2] - z;
    const bX = positions[b] - x;
    const bZ = positions[b + 2] - z;
    const cX = positions[c] - x;
    const cZ = positions[c + 2] - z;

    // Two triangles compute the same products for the edge they share, so no ray slips between them.
    const weightA = bX * cZ - bZ * cX;
    const weightB = cX * aZ - cZ * aX;
    const weightC = aX * bZ - aZ * bX;
    const total = weightA + weightB + weightC;
    let y: number;
    if (Math.min(weightA * total, weightB * total, weightC * total) >= 0 && total !== 0) {
      y = positions[a + 1] + (normals[3 * triangle] * aX + normals[3 * triangle + 2] * aZ) / up;
    } else {
      if (probe.radius === 0 || !findRim(positions, a, b, c, probe)) continue;
      x += rim.x;
      y = rim.y;
      z += rim.z;
    }

    if (y > probe.high || y < probe.low) continue;
    const rank = probe.high - y;
    if (rank > hit.rank || (rank === hit.rank && triangle > hit.triangle)) continue;
    const side = signOf(up < 0);
    hit.rank = rank;
    hit.triangle = triangle;
    hit.surface = level.surfaces[triangle];
    hit.x = x;
    hit.y = y;
    hit.z = z;
    hit.normalX = side * normals[3 * triangle];
    hit.normalY = side * up;
    hit.normalZ = side * normals[3 * triangle + 2];
  }
}

/** Finds the nearest point of a triangle's edges, seen from above. Returns false if it is beyond the probe's radius. */
function findRim(positions: Float64Array, a: number, b: number, c: number, probe: Probe): boolean {
  rim.squared = Number.POSITIVE_INFINITY;
  tryEdge(positions, a, b, probe);
  tryEdge(positions, b, c, probe);
  tryEdge(positions, c, a, probe);
  return rim.squared <= probe.radius * probe.radius;
}

function tryEdge(positions: Float64Array, from: number, to: number, probe: Probe): void {
  const fromX = positions[from] - probe.x;
  const fromZ = positions[from + 2] - probe.z;
  const edgeX = positions[to] - positions[from];
  const edgeZ = positions[to + 2] - positions[from + 2];
  const along = Math.max(0, Math.min(1, -(fromX * edgeX + fromZ * edgeZ) / (edgeX * edgeX + edgeZ * edgeZ)));
  const x = fromX + along * edgeX;
  const z = fromZ + along * edgeZ;
  if (!(x * x + z * z < rim.squared)) return;
  rim.squared = x * x + z * z;
  rim.x = x;
  rim.y = positions[from + 1] + along * (positions[to + 1] - positions[from + 1]);
  rim.z = z;
}
