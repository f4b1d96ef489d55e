import { recall, remember } from '../../levels/answers.js';
import { findFloor } from '../../levels/floor.js';
import { findDeepest } from '../../levels/nearest.js';
import { type Hit, NO_TRIANGLE, resetHit } from '../../levels/probe.js';
import { sweepLevel } from '../../levels/sweep.js';
import { ROOT } from '../../levels/tree.js';
import { fillVicinity } from '../../levels/vicinity/fill.js';
import { findFloorInVicinity, hasWalls, lastSweep, sweepVicinity } from '../../levels/vicinity/queries.js';
import type { LevelQuery } from '../state/pieces.js';
import type { Characters } from '../world.js';
import { BASE_LEVEL, body, EVERYTHING, probe } from './body.js';
import { planRegion, region } from './region.js';

// The three questions that the body asks about `probe`, put to the base level and to each solid that is near.

const SWEEP: LevelQuery = { cached: sweepVicinity, whole: sweepLevel };
const FLOOR: LevelQuery = { cached: findFloorInVicinity, whole: findFloor };

/** Metres. Less overlap than this is left alone. */
const OVERLAP_TOLERANCE = 0.0002;

/** Finds what `probe` meets on its move before `hit.rank`. Returns true if the whole move would end with `LEEWAY` to spare. */
export function findObstacle(characters: Characters, hit: Hit): boolean {
  const { level, internal } = characters;
  const { vicinity, levelStamp } = internal;
  const isCached = body.isStill
    ? askAgain(characters, SWEEP, hit)
    : sweepVicinity(vicinity, body.eid, levelStamp, level, probe, hit) || refillAndAsk(characters, SWEEP, hit);
  const hasLeeway = isCached && lastSweep.hasLeeway;
  return !internal.solidCode?.ask(characters, SWEEP, hit, isCached) && hasLeeway;
}

/** Finds the highest floor within `probe`. */
export function findGround(characters: Characters, hit: Hit): boolean {
  const { level, internal } = characters;
  const { vicinity, levelStamp } = internal;
  resetHit(hit, Number.POSITIVE_INFINITY);
  probe.setMove(0, 0, 0);
  const isCached = body.isStill
    ? askAgain(characters, FLOOR, hit)
    : findFloorInVicinity(vicinity, body.eid, levelStamp, level, probe, hit) || refillAndAsk(characters, FLOOR, hit);
  internal.solidCode?.ask(characters, FLOOR, hit, isCached);
  return hit.triangle !== NO_TRIANGLE;
}

/** Finds what reaches deepest into `probe`, of what is in the body's scope. */
export function findOverlap(characters: Characters, hit: Hit): boolean {
  const { level, internal } = characters;
  resetHit(hit, -OVERLAP_TOLERANCE);
  probe.setMove(0, 0, 0);
  if (body.scope === EVERYTHING || body.scope === BASE_LEVEL) findDeepest(level, ROOT, probe, hit);
  internal.solidCode?.findOverlap(characters, hit);
  return hit.triangle !== NO_TRIANGLE;
}

/** Puts a query to the base level for one who has most likely put it before. Returns whether the body's slot answered. */
function askAgain(characters: Characters, query: LevelQuery, hit: Hit): boolean {
  const { level, internal } = characters;
  const { vicinity, levelStamp } = internal;
  const isDear = hasWalls(vicinity, body.eid);
  if (isDear && recall(levelStamp, probe, hit)) return false;
  const isCached =
    query.cached(vicinity, body.eid, levelStamp, level, probe, hit) || refillAndAsk(characters, query, hit);
  if (isDear) remember(hit);
  return isCached;
}

/**
 * The body's slot could not answer. Fills it for where the body is going, or failing that asks the whole tree.
 * Returns whether the slot answered.
 */
function refillAndAsk(characters: Characters, query: LevelQuery, hit: Hit): boolean {
  const { level, internal } = characters;
  const { vicinity, levelStamp } = internal;
  if (planRegion(characters)) {
    fillVicinity(vicinity, body.eid, levelStamp, level, region);
    if (query.cached(vicinity, body.eid, levelStamp, level, probe, hit)) return true;
  }
  query.whole(level, ROOT, probe, hit);
  return false;
}
