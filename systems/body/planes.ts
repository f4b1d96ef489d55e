import type { Hit } from '../../levels/probe.js';
import { isCharacter } from './advance.js';
import { Point } from './body.js';

/** Something that the body slides along. */
export class Plane {
  normalX = 0;
  normalY = 0;
  normalZ = 0;
  /** The normal seen from above, as a unit vector. Zero for a level floor or ceiling. */
  flatX = 0;
  flatZ = 0;
  onFace = false;
  isCharacter = false;
}

/** A move is cut into no more slides than this. */
export const SLIDE_ROUNDS = 5;
/** A normal that leans less than this has no direction seen from above. */
const LEVEL = 1e-7;

/** The planes that one move has met. */
export class Planes {
  readonly list = Array.from({ length: 2 * SLIDE_ROUNDS }, () => new Plane());
  count = 0;
}

export function addPlane(planes: Planes, hit: Hit): Plane {
  const plane = planes.list[planes.count++];
  const { normalX, normalY, normalZ } = hit;
  const lean = Math.sqrt(normalX * normalX + normalZ * normalZ);
  const perLean = lean > LEVEL ? 1 / lean : 0;
  plane.normalX = normalX;
  plane.normalY = normalY;
  plane.normalZ = normalZ;
  plane.flatX = normalX * perLean;
  plane.flatZ = normalZ * perLean;
  plane.onFace = hit.onFace;
  plane.isCharacter = isCharacter(hit);
  return plane;
}

/** The result of `findCrease`: a unit vector that never points down. */
export const crease = new Point();

/** Finds the line in which two planes meet. Returns false if they are parallel. */
export function findCrease(a: Plane, b: Plane): boolean {
  const x = a.normalY * b.normalZ - a.normalZ * b.normalY;
  const y = a.normalZ * b.normalX - a.normalX * b.normalZ;
  const z = a.normalX * b.normalY - a.normalY * b.normalX;
  const length = Math.sqrt(x * x + y * y + z * z);
  const scale = (y < 0 ? -1 : 1) / length;
  crease.x = x * scale;
  crease.y = y * scale;
  crease.z = z * scale;
  return length > LEVEL;
}
