import { recall, remember } from '../../levels/answers.js';
import { findFloor } from '../../levels/floor.js';
import { findDeepest } from '../../levels/nearest.js';
import { type Hit, NO_TRIANGLE, resetHit } from '../../levels/probe.js';
import { sweepLevel } from '../../levels/sweep.js';
import { ROOT } from '../../levels/tree.js';
import { current } from '../state/current.js';
import type { LevelQuery } from '../state/pieces.js';
import { fillVicinity } from '../vicinity/fill.js';
import { findDeepestInVicinity, findFloorInVicinity, hasWalls, lastSweep, sweepVicinity } from '../vicinity/queries.js';
import { BASE_LEVEL, body, EVERYTHING, probe } from './body.js';
import { planRegion, region } from './region.js';

// The three questions that the body asks about `probe`, put to the base level and to each solid that is near.

const SWEEP: LevelQuery = { cached: sweepVicinity, whole: sweepLevel };
const FLOOR: LevelQuery = { cached: findFloorInVicinity, whole: findFloor };

/** Metres. Less overlap than this is left alone. */
const OVERLAP_TOLERANCE = 0.0002;

/** Finds what `probe` meets on its move before `hit.rank`. Returns true if the whole move would end with `LEEWAY` to spare. */
export function findObstacle(hit: Hit): boolean {
  const { level, internal } = current.characters;
  const { levelStamp } = internal;
  const isCached = body.isStill
    ? askAgain(SWEEP, hit)
    : sweepVicinity(body.eid, levelStamp, level, probe, hit) || refillAndAsk(SWEEP, hit);
  const hasLeeway = isCached && lastSweep.hasLeeway;
  return !internal.solidCode?.ask(SWEEP, hit, isCached) && hasLeeway;
}

/** Finds the highest floor within `probe`. */
export function findGround(hit: Hit): boolean {
  const { level, internal } = current.characters;
  const { levelStamp } = internal;
  resetHit(hit, Number.POSITIVE_INFINITY);
  probe.setMove(0, 0, 0);
  const isCached = body.isStill
    ? askAgain(FLOOR, hit)
    : findFloorInVicinity(body.eid, levelStamp, level, probe, hit) || refillAndAsk(FLOOR, hit);
  internal.solidCode?.ask(FLOOR, hit, isCached);
  return hit.triangle !== NO_TRIANGLE;
}

/** Finds what reaches deepest into `probe`, of what is in the body's scope. */
export function findOverlap(hit: Hit): boolean {
  const { level, internal } = current.characters;
  resetHit(hit, -OVERLAP_TOLERANCE);
  probe.setMove(0, 0, 0);
  const { levelStamp } = internal;
  const hasBase = body.scope === EVERYTHING || body.scope === BASE_LEVEL;
  if (hasBase && !findDeepestInVicinity(body.eid, levelStamp, level, probe, hit)) findDeepest(level, ROOT, probe, hit);
  internal.solidCode?.findOverlap(hit);
  return hit.triangle !== NO_TRIANGLE;
}

/** Puts a query to the base level for one who has most likely put it before. Returns whether the body's slot answered. */
function askAgain(query: LevelQuery, hit: Hit): boolean {
  const { level, internal } = current.characters;
  const { levelStamp } = internal;
  const isDear = hasWalls(body.eid);
  if (isDear && recall(levelStamp, probe, hit)) return false;
  const isCached = query.cached(body.eid, levelStamp, level, probe, hit) || refillAndAsk(query, hit);
  if (isDear) remember(hit);
  return isCached;
}

/**
 * The body's slot could not answer. Fills it for where the body is going, or failing that asks the whole tree.
 * Returns whether the slot answered.
 */
function refillAndAsk(query: LevelQuery, hit: Hit): boolean {
  const { level, internal } = current.characters;
  const { levelStamp } = internal;
  if (planRegion()) {
    fillVicinity(body.eid, levelStamp, level, region);
    if (query.cached(body.eid, levelStamp, level, probe, hit)) return true;
  }
  query.whole(level, ROOT, probe, hit);
  return false;
}
