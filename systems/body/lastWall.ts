import { sweepTriangle } from '../../levels/sweep.js';
import { current } from '../state/current.js';
import { aimSweep, obstacle, stopsAtOnce } from './advance.js';
import { body, NO_LEEWAY, probe } from './body.js';

/** Seen from above, two unit vectors have a product above this only if they are level and the same. */
const FACE_ON = 1 - 1e-9;

/**
 * One who slides along an upright face of the base level meets it again at the start of each stride. If it does, that
 * stands for a blocked `advance`, and nothing else need be asked: the body has not moved, and the slide will find what
 * else is there. An edge does not count, as it may be a seam, nor a face that leans, as their order changes a slide.
 */
export function meetsLastWall(): boolean {
  const { level, Status } = current.characters;
  const triangle = Status.triangle[body.eid];
  body.isSliding = false;
  // Only the base level's faces are tried.
  if (Status.entity[body.eid] !== 0) return false;
  aimSweep();
  sweepTriangle(level, triangle, probe, obstacle);
  body.travelled = 0;
  body.leeway = NO_LEEWAY;
  const { normals } = level;
  const cosine = obstacle.normalX * normals[3 * triangle] + obstacle.normalZ * normals[3 * triangle + 2];
  return stopsAtOnce() && Math.abs(cosine) > FACE_ON;
}
