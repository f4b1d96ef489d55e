import { sweepTriangle } from '../../levels/sweep.js';
import type { Characters } from '../world.js';
import { aimSweep, obstacle, stopsAtOnce } from './advance.js';
import { body, NO_LEEWAY, probe } from './body.js';

/** A normal whose cosine with a face's is above this is the face's own. */
const FACE_ON = 1 - 1e-9;

/**
 * One who slides along a face of the base level meets it again at the start of each stride. If it does, that stands for
 * a blocked `advance`, and nothing else need be asked: the body has not moved, and the slide will find what else is there.
 * An edge does not count, as it may be a seam.
 */
export function meetsLastWall({ level, Status }: Characters): boolean {
  const triangle = Status.triangle[body.eid];
  body.isSliding = false;
  // A solid or a character may have bumped into it since.
  if (Status.entity[body.eid] !== 0) return false;
  aimSweep();
  sweepTriangle(level, triangle, probe, obstacle);
  obstacle.travelled = 0;
  body.leeway = NO_LEEWAY;
  const { normals } = level;
  const { normalX, normalY, normalZ } = obstacle;
  const cosine =
    normalX * normals[3 * triangle] + normalY * normals[3 * triangle + 1] + normalZ * normals[3 * triangle + 2];
  return stopsAtOnce() && Math.abs(cosine) > FACE_ON;
}
