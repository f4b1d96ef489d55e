import type { Vector } from '../../../levels/mesh.js';
import { BRANCH, ITEM, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, NODE, SKIP } from '../../../levels/tree.js';
import { corners, cut, cutTriangle } from './cut.js';
import type { Piece } from './pieces.js';

/** An upright plane through a point. In it, u runs along the unit vector and v runs up, in metres from that point. */
export interface Plane extends Vector {
  alongX: number;
  alongZ: number;
}

/** The part of a plane that is in sight. */
export interface Window {
  minU: number;
  maxU: number;
  minV: number;
  maxV: number;
}

/** Where a plane cuts one triangle. */
export interface Segment {
  fromU: number;
  fromV: number;
  toU: number;
  toV: number;
  /** The triangle's normal by its winding: the part along the plane, and the upward part. */
  normalU: number;
  normalY: number;
  entity: number;
  triangle: number;
}

/** The true cross-section of a piece, as far as it reaches into the window. */
export function cutSection(piece: Piece, plane: Plane, window: Window): Segment[] {
  const { cos, sin, entity } = piece;
  const { positions, indices, normals } = piece.level;
  const { boxes, links } = piece.level.tree;
  // The plane, in the piece's own frame.
  const x = cos * (plane.x - piece.x) - sin * (plane.z - piece.z);
  const y = plane.y - piece.y;
  const z = sin * (plane.x - piece.x) + cos * (plane.z - piece.z);
  const alongX = cos * plane.alongX - sin * plane.alongZ;
  const alongZ = sin * plane.alongX + cos * plane.alongZ;

  const segments: Segment[] = [];
  for (let node = 0; node < links.length; ) {
    const halfX = (boxes[node + MAX_X] - boxes[node + MIN_X]) / 2;
    const halfZ = (boxes[node + MAX_Z] - boxes[node + MIN_Z]) / 2;
    const wayX = boxes[node + MIN_X] + halfX - x;
    const wayZ = boxes[node + MIN_Z] + halfZ - z;
    const u = wayX * alongX + wayZ * alongZ;
    const halfU = halfX * Math.abs(alongX) + halfZ * Math.abs(alongZ);
    const isNear =
      Math.abs(wayZ * alongX - wayX * alongZ) <= halfX * Math.abs(alongZ) + halfZ * Math.abs(alongX) &&
      u + halfU >= window.minU &&
      u - halfU <= window.maxU &&
      boxes[node + MAX_Y] - y >= window.minV &&
      boxes[node + MIN_Y] - y <= window.maxV;
    const triangle = links[node + ITEM];
    node = isNear ? node + NODE : links[node + SKIP];
    if (!isNear || triangle === BRANCH) continue;

    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * indices[3 * triangle + corner];
      corners.u[corner] = (positions[at] - x) * alongX + (positions[at + 2] - z) * alongZ;
      corners.v[corner] = positions[at + 1] - y;
      corners.distance[corner] = (positions[at + 2] - z) * alongX - (positions[at] - x) * alongZ;
    }
    if (!cutTriangle()) continue;
    const normalU = normals[3 * triangle] * alongX + normals[3 * triangle + 2] * alongZ;
    const normalY = normals[3 * triangle + 1];
    segments.push({ fromU: cut[0], fromV: cut[1], toU: cut[2], toV: cut[3], normalU, normalY, entity, triangle });
  }
  return segments;
}

/** Where a ray straight down from (0, `fromV`) first meets the section: its v, or minus infinity. */
export function dropRay(segments: Segment[], fromV: number): number {
  let highest = Number.NEGATIVE_INFINITY;
  for (const segment of segments) {
    const share = segment.fromU / (segment.fromU - segment.toU);
    const v = segment.fromV + share * (segment.toV - segment.fromV);
    if (share >= 0 && share <= 1 && v <= fromV) highest = Math.max(highest, v);
  }
  return highest;
}
