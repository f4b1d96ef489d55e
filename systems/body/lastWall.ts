import type { Level } from '../../levels/level.js';
import { type Hit, NO_TRIANGLE, type Probe } from '../../levels/probe.js';
import { sweepTriangle } from '../../levels/sweep.js';
import { current } from '../state/current.js';
import { aimSweep, obstacle, stopsAtOnce } from './advance.js';
import { body, NO_LEEWAY, probe } from './body.js';

/** Seen from above, two unit vectors have a product above this only if they are level and the same. */
const FACE_ON = 1 - 1e-9;

/**
 * One who slides along an upright face meets it again at the start of each stride. If it does, that stands for a blocked
 * `advance`, and nothing else need be asked: the body has not moved, and the slide will find what else is there.
 */
export function meetsLastWall(): boolean {
  const { level, Status, internal } = current.characters;
  body.isSliding = false;
  if (Status.triangle[body.eid] === NO_TRIANGLE) return false;
  aimSweep();
  if (Status.entity[body.eid] === 0) sweepLastFace(level, probe, obstacle);
  else internal.solidCode?.sweepLastFace(obstacle);
  body.travelled = 0;
  body.leeway = NO_LEEWAY;
  return stopsAtOnce();
}

/**
 * Sweeps against the triangle that `Status` names. An edge does not count, as it may be a seam, nor a face that leans, as
 * their order changes a slide.
 */
export function sweepLastFace(level: Level, probe: Probe, hit: Hit): void {
  const triangle = current.characters.Status.triangle[body.eid];
  sweepTriangle(level, triangle, probe, hit);
  const { normals } = level;
  const cosine = hit.normalX * normals[3 * triangle] + hit.normalZ * normals[3 * triangle + 2];
  if (!(Math.abs(cosine) > FACE_ON)) hit.rank = 1;
}
