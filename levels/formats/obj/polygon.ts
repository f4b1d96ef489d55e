import earcut from 'earcut';

const TRIANGLE = [0, 1, 2];
const QUAD_CUT_AT_0 = [0, 1, 2, 0, 2, 3];
const QUAD_CUT_AT_1 = [0, 1, 3, 1, 2, 3];

/**
 * Cuts the polygon whose vertex numbers are `corners[start]` to `corners[end - 1]` into at most `end - start - 2`
 * triangles with its own winding. Returns three corner numbers for each, counted from `start`.
 */
export function triangulate(positions: Float64Array, corners: Uint32Array, start: number, end: number): number[] {
  if (end - start === 3) return TRIANGLE;
  if (end - start > 4) return cutEars(positions, corners.subarray(start, end));
  const a = 3 * corners[start];
  const b = 3 * corners[start + 1];
  const c = 3 * corners[start + 2];
  const d = 3 * corners[start + 3];
  // The first diagonal is the one that renderers draw, so it stays unless it runs outside a concave quad.
  return foldsOver(positions, a, b, c, d) && !foldsOver(positions, b, c, d, a) ? QUAD_CUT_AT_1 : QUAD_CUT_AT_0;
}

/** Whether `left` and `right` lie on the same side of the diagonal `from`-`to`. All are offsets into `positions`. */
function foldsOver(positions: Float64Array, from: number, left: number, to: number, right: number): boolean {
  let lengthSquared = 0;
  let leftAlong = 0;
  let rightAlong = 0;
  let leftDotRight = 0;
  for (let axis = 0; axis < 3; axis++) {
    const origin = positions[from + axis];
    const diagonal = positions[to + axis] - origin;
    const toLeft = positions[left + axis] - origin;
    const toRight = positions[right + axis] - origin;
    lengthSquared += diagonal * diagonal;
    leftAlong += toLeft * diagonal;
    rightAlong += toRight * diagonal;
    leftDotRight += toLeft * toRight;
  }
  return leftDotRight * lengthSquared > leftAlong * rightAlong;
}

function cutEars(positions: Float64Array, corners: Uint32Array): number[] {
  // Of the polygon's shadows on the three axis planes, the largest keeps its shape best.
  const ring = [...corners.keys()];
  let outline: number[] = [];
  let area = 0;
  for (let across = 0; across < 3; across++) {
    const shadow = project(positions, corners, across, (across + 1) % 3);
    const shadowArea = signedArea(shadow, ring);
    if (Math.abs(shadowArea) >= Math.abs(area)) [outline, area] = [shadow, shadowArea];
  }
  const triangles = earcut(outline);
  // Earcut winds all triangles one way, whichever way the outline runs.
  let cutArea = 0;
  for (let i = 0; i < triangles.length; i += 3) cutArea += signedArea(outline, triangles.slice(i, i + 3));
  return cutArea * area < 0 ? triangles.reverse() : triangles;
}

/** Two coordinates of each corner, from the first corner so that a far-away polygon keeps its precision. */
function project(positions: Float64Array, corners: Uint32Array, across: number, up: number): number[] {
  const first = 3 * corners[0];
  const outline: number[] = [];
  for (const vertex of corners) {
    outline.push(
      positions[3 * vertex + across] - positions[first + across],
      positions[3 * vertex + up] - positions[first + up],
    );
  }
  return outline;
}

/** Twice the area inside the closed path through these corners of an outline; positive if anticlockwise. */
function signedArea(outline: number[], path: number[]): number {
  let area = 0;
  let previous = path[path.length - 1];
  for (const corner of path) {
    area += outline[2 * previous] * outline[2 * corner + 1] - outline[2 * corner] * outline[2 * previous + 1];
    previous = corner;
  }
  return area;
}
