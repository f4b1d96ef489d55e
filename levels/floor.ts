import type { Level } from './level.js';
import { beats, type Hit, type Probe } from './probe.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, type Roots, SKIP } from './tree.js';

/** A point of a triangle, with x and z measured from the probe. */
class Spot {
  x = 0;
  y = 0;
  z = 0;
  squared = 0;
}

/** The result of `findSpot`. */
const spot = new Spot();

/**
 * Finds the highest floor between `probe.high` and `probe.low`, of faces no steeper than `probe.minUp`. With no radius
 * it is a ray straight down. With one, a face that the ray misses counts by the nearest point of its rim.
 * `hit.rank` is the drop from `probe.high`, so start it at infinity.
 */
export function findFloor(level: Level, roots: Roots, probe: Probe, hit: Hit): void {
  const { normals } = level;
  const { boxes, links } = level.tree;
  const { x, z, low, high, radius, minUp } = probe;
  for (let root = roots.first; root < roots.end; root++) {
    let node = roots.nodes[root];
    const end = links[node + SKIP];
    while (node < end) {
      const isNear =
        boxes[node + MIN_X] <= x + radius &&
        boxes[node + MAX_X] >= x - radius &&
        boxes[node + MIN_Z] <= z + radius &&
        boxes[node + MAX_Z] >= z - radius &&
        boxes[node + MIN_Y] <= high &&
        boxes[node + MAX_Y] >= low &&
        high - boxes[node + MAX_Y] <= hit.rank;
      const triangle = links[node + ITEM];
      node = isNear ? node + NODE : links[node + SKIP];
      if (!isNear || triangle === BRANCH) continue;

      const up = normals[3 * triangle + 1];
      if (Math.abs(up) < minUp || !findSpot(level, triangle, probe)) continue;
      if (spot.y > high || spot.y < low || !beats(high - spot.y, triangle, hit)) continue;
      const side = up < 0 ? -1 : 1;
      hit.rank = high - spot.y;
      hit.triangle = triangle;
      hit.surface = level.surfaces[triangle];
      hit.x = x + spot.x;
      hit.y = spot.y;
      hit.z = z + spot.z;
      hit.normalX = side * normals[3 * triangle];
      hit.normalY = side * up;
      hit.normalZ = side * normals[3 * triangle + 2];
    }
  }
}

/** Finds the triangle's nearest point to the probe, seen from above. Returns false if it is beyond the radius. */
function findSpot({ positions, indices }: Level, triangle: number, probe: Probe): boolean {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  const aX = positions[a] - probe.x;
  const aZ = positions[a + 2] - probe.z;
  const bX = positions[b] - probe.x;
  const bZ = positions[b + 2] - probe.z;
  const cX = positions[c] - probe.x;
  const cZ = positions[c + 2] - probe.z;

  // Two triangles compute the same products for the edge they share, so no ray slips between them.
  const weightA = bX * cZ - bZ * cX;
  const weightB = cX * aZ - cZ * aX;
  const weightC = aX * bZ - aZ * bX;
  const total = weightA + weightB + weightC;
  if (Math.min(weightA * total, weightB * total, weightC * total) >= 0 && total !== 0) {
    const aY = positions[a + 1];
    spot.x = 0;
    spot.y = aY + (weightB * (positions[b + 1] - aY) + weightC * (positions[c + 1] - aY)) / total;
    spot.z = 0;
    return true;
  }
  if (probe.radius === 0) return false;
  spot.squared = Number.POSITIVE_INFINITY;
  offerRim(positions, a, b, probe);
  offerRim(positions, b, c, probe);
  offerRim(positions, c, a, probe);
  return spot.squared <= probe.radius * probe.radius;
}

function offerRim(positions: Float64Array, from: number, to: number, probe: Probe): void {
  const fromX = positions[from] - probe.x;
  const fromZ = positions[from + 2] - probe.z;
  const edgeX = positions[to] - positions[from];
  const edgeZ = positions[to + 2] - positions[from + 2];
  const along = Math.max(0, Math.min(1, -(fromX * edgeX + fromZ * edgeZ) / (edgeX * edgeX + edgeZ * edgeZ)));
  const x = fromX + along * edgeX;
  const z = fromZ + along * edgeZ;
  if (!(x * x + z * z < spot.squared)) return;
  spot.squared = x * x + z * z;
  spot.x = x;
  spot.y = positions[from + 1] + along * (positions[to + 1] - positions[from + 1]);
  spot.z = z;
}
