import type { GLTF } from '@gltf-transform/core';
import { countOf } from './json.js';

const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;

/** The triangles that a primitive says it has: none for points and lines. */
export function claimedTriangles(
  json: GLTF.IGLTF,
  { mode = TRIANGLES, attributes, indices }: GLTF.IMeshPrimitive,
): number {
  if (attributes?.POSITION === undefined) return 0;
  return triangleCount(mode, countOf(json, indices ?? attributes.POSITION));
}

function triangleCount(mode: number, corners: number): number {
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === STRIP || mode === FAN ? Math.max(corners - 2, 0) : 0;
}

/** Three checked vertex numbers per triangle, from a list, strip or fan with or without indices. */
export function listTriangles(indices: ArrayLike<number> | undefined, vertices: number, mode = TRIANGLES): Uint32Array {
  const triangles = new Uint32Array(3 * triangleCount(mode, indices?.length ?? vertices));
  for (let i = 0; i < triangles.length; i++) {
    const corner = mode === TRIANGLES ? i : sharedCorner(mode, Math.floor(i / 3), i % 3);
    const vertex = indices ? indices[corner] : corner;
    if (vertex >>> 0 !== vertex || vertex >= vertices) {
      throw new Error(`index ${vertex} is out of range: the primitive has ${vertices} vertices`);
    }
    triangles[i] = vertex;
  }
  return triangles;
}

/** Where in a strip or fan a triangle's corner is. Every other triangle of a strip is turned, to face one way. */
function sharedCorner(mode: number, triangle: number, corner: number): number {
  if (corner === 0) return mode === FAN ? 0 : triangle;
  return mode === STRIP && triangle % 2 === 1 ? triangle + 3 - corner : triangle + corner;
}
