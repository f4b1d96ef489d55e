import { type Hit, Point } from '../../levels/probe.js';
import { isCharacter } from './advance.js';

/** Something that the body slides along. */
export class Plane {
  normalX = 0;
  normalY = 0;
  normalZ = 0;
  /** The way across that leads straight out of it, as a unit vector. Zero if the body moves parallel to it. */
  flatX = 0;
  flatZ = 0;
  onFace = false;
  isCharacter = false;
}

/** A move is cut into no more slides than this. */
export const SLIDE_ROUNDS = 5;
/** Planes that differ by less than this many radians are parallel. */
const LEAST_LEAN = 1e-5;

/** The planes that one move has met. */
export class Planes {
  readonly list = Array.from({ length: 2 * SLIDE_ROUNDS }, () => new Plane());
  count = 0;
}

/** `slope` is the rise per metre, along x and z, of the plane in which the body moves. */
export function addPlane(planes: Planes, hit: Hit, slope: Point): Plane {
  const plane = planes.list[planes.count++];
  const { normalX, normalY, normalZ } = hit;
  const acrossX = normalX + normalY * slope.x;
  const acrossZ = normalZ + normalY * slope.z;
  const lean = Math.sqrt(acrossX * acrossX + acrossZ * acrossZ);
  const perLean = lean > LEAST_LEAN ? 1 / lean : 0;
  plane.normalX = normalX;
  plane.normalY = normalY;
  plane.normalZ = normalZ;
  plane.flatX = acrossX * perLean;
  plane.flatZ = acrossZ * perLean;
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
  return length > LEAST_LEAN;
}
