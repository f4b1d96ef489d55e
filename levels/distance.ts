import type { Level } from './level.js';
import { type Hit, Point, Probe, signOf } from './probe.js';

/** The shortest way from a triangle to the spine. */
export class Separation {
  /** Metres. Negative if the spine passes through the face: then it is how far the shorter end sticks out. */
  distance = 0;
  /** A unit vector towards the spine. */
  normalX = 0;
  normalY = 0;
  normalZ = 0;
  /** The height at which the way ends on the spine. */
  spineY = 0;
  /** The upward part of the face's own normal, on the spine's side. */
  faceUp = 0;
}

/** The input of `measureTriangle`: a vertical segment, from `low` to `high` at `x` and `z`. */
export const spine = new Probe();
/** The result of `measureTriangle`. */
export const separation = new Separation();
/** The triangle's corners, with x and z measured from the spine. */
const a = new Point();
const b = new Point();
const c = new Point();

/** Metres. Nearer than this, the direction from an edge is rounding noise, and the face's normal stands in. */
const ON_EDGE = 1e-7;
/** A face that leans less than this is as near to one end of the spine as to the other, but for rounding. */
const UPRIGHT_FACE = 1e-9;
/** A normal whose height differs from the face's by less than this is the face's. */
const SAME_TILT = 1e-4;

/** Square metres. It keeps an upright edge from dividing 0 by 0, and is lost in rounding beside any other. */
const TINY = 1e-99;

/** The one distance function: from a triangle to `spine`, into `separation`. */
export function measureTriangle({ positions, indices, normals }: Level, triangle: number): void {
  const { low, high } = spine;
  loadCorner(a, positions, 3 * indices[3 * triangle]);
  loadCorner(b, positions, 3 * indices[3 * triangle + 1]);
  loadCorner(c, positions, 3 * indices[3 * triangle + 2]);
  const faceX = normals[3 * triangle];
  const faceY = normals[3 * triangle + 1];
  const faceZ = normals[3 * triangle + 2];

  const lowSide = faceY * (low - a.y) - faceX * a.x - faceZ * a.z;
  const highSide = lowSide + faceY * (high - low);
  const side = signOf(lowSide + highSide < 0);
  const planeDistance = Math.min(side * lowSide, side * highSide);
  const endY = side * faceY > -UPRIGHT_FACE ? low : high;
  separation.faceUp = side * faceY;

  // The point of the plane that is nearest to the spine, or at which the spine passes through it.
  const offset = side * Math.max(planeDistance, 0);
  const spineY = planeDistance < 0 ? low - lowSide / faceY : endY;
  const x = -offset * faceX;
  const y = spineY - offset * faceY;
  const z = -offset * faceZ;
  const aX = a.x - x;
  const aY = a.y - y;
  const aZ = a.z - z;
  const bX = b.x - x;
  const bY = b.y - y;
  const bZ = b.z - z;
  const cX = c.x - x;
  const cY = c.y - y;
  const cZ = c.z - z;
  // It is on the face if, seen from there, each edge runs counter-clockwise about the normal.
  const turnAB = (aY * bZ - aZ * bY) * faceX + (aZ * bX - aX * bZ) * faceY + (aX * bY - aY * bX) * faceZ;
  const turnBC = (bY * cZ - bZ * cY) * faceX + (bZ * cX - bX * cZ) * faceY + (bX * cY - bY * cX) * faceZ;
  const turnCA = (cY * aZ - cZ * aY) * faceX + (cZ * aX - cX * aZ) * faceY + (cX * aY - cY * aX) * faceZ;

  if (Math.min(turnAB, turnBC, turnCA) >= 0) {
    separation.distance = planeDistance;
    separation.spineY = endY;
  } else if (measureEdges()) return;
  separation.normalX = side * faceX;
  separation.normalY = side * faceY;
  separation.normalZ = side * faceZ;
}

/** Makes the last measurement the best find. */
export function recordSeparation(level: Level, triangle: number, hit: Hit): void {
  const { distance, normalX, normalY, normalZ } = separation;
  hit.triangle = triangle;
  hit.entity = 0;
  hit.surface = level.surfaces[triangle];
  hit.x = spine.x - normalX * distance;
  hit.y = separation.spineY - normalY * distance;
  hit.z = spine.z - normalZ * distance;
  hit.normalX = normalX;
  hit.normalY = normalY;
  hit.normalZ = normalZ;
  hit.top = Math.max(a.y, b.y, c.y);
  hit.onFace = Math.abs(normalY - separation.faceUp) < SAME_TILT;
}

function loadCorner(corner: Point, positions: Float64Array, at: number): void {
  corner.x = positions[at] - spine.x;
  corner.y = positions[at + 1];
  corner.z = positions[at + 2] - spine.z;
}

/** Measures to the nearest of the three edges. Returns false if the spine touches it, which leaves no direction. */
function measureEdges(): boolean {
  // Until the last lines, `distance` is squared and the normal has that length.
  separation.distance = Number.POSITIVE_INFINITY;
  measureEdge(a, b);
  measureEdge(b, c);
  measureEdge(c, a);
  const distance = Math.sqrt(separation.distance);
  separation.distance = distance;
  if (distance < ON_EDGE) return false;
  const perMetre = 1 / distance;
  separation.normalX *= perMetre;
  separation.normalY *= perMetre;
  separation.normalZ *= perMetre;
  return true;
}

function measureEdge(from: Point, to: Point): void {
  const edgeX = to.x - from.x;
  const edgeY = to.y - from.y;
  const edgeZ = to.z - from.z;
  const runSquared = edgeX * edgeX + edgeZ * edgeZ;
  const towardSpine = -(from.x * edgeX + from.z * edgeZ);

  // Take the edge's nearest point as seen from above. If the spine does not reach that height, its end is nearest.
  const fromAbove = Math.max(0, Math.min(1, towardSpine / (runSquared + TINY)));
  const spineY = Math.max(spine.low, Math.min(spine.high, from.y + fromAbove * edgeY));
  // If it does, this is the same point again: that is cheaper than a branch that cannot be foreseen.
  const along = Math.max(0, Math.min(1, (towardSpine + (spineY - from.y) * edgeY) / (runSquared + edgeY * edgeY)));
  const wayX = -(from.x + along * edgeX);
  const wayY = spineY - (from.y + along * edgeY);
  const wayZ = -(from.z + along * edgeZ);
  const squared = wayX * wayX + wayY * wayY + wayZ * wayZ;
  if (squared >= separation.distance) return;
  separation.distance = squared;
  separation.normalX = wayX;
  separation.normalY = wayY;
  separation.normalZ = wayZ;
  separation.spineY = spineY;
}
