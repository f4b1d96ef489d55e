import { findFloor } from '../../levels/floor.js';
import type { Level } from '../../levels/level.js';
import { findDeepest } from '../../levels/nearest.js';
import { hitToWorld, Pose, probeToLocal } from '../../levels/pose.js';
import { type Hit, NO_TRIANGLE, Probe, resetHit } from '../../levels/probe.js';
import { sweepLevel } from '../../levels/sweep.js';
import { ROOT } from '../../levels/tree.js';
import { fillVicinity } from '../../levels/vicinity/fill.js';
import { findDeepestInVicinity, findFloorInVicinity, lastSweep, sweepVicinity } from '../../levels/vicinity/queries.js';
import type { Vicinity } from '../../levels/vicinity/slots.js';
import { isUnderfootCached } from '../state/pieces.js';
import type { Characters } from '../world.js';
import { body, EVERYTHING, probe } from './body.js';
import { listNearSolids, nearSolids } from './nearSolids.js';
import { planRegion, region } from './region.js';

// The three questions that the body asks about `probe`, put to the base level and to each solid that is near.

/** One query in its two forms: from a cache, and from the root of the tree. */
interface Query {
  cached: typeof sweepVicinity;
  whole: typeof sweepLevel;
}
const SWEEP: Query = { cached: sweepVicinity, whole: sweepLevel };
const FLOOR: Query = { cached: findFloorInVicinity, whole: findFloor };
const OVERLAP: Query = { cached: findDeepestInVicinity, whole: findDeepest };

/** Metres. Less overlap than this is left alone. */
const OVERLAP_TOLERANCE = 0.0002;
/** Higher than any triangle's number. */
const ANY_TRIANGLE = 2 ** 30 - 1;

const WORLD = new Pose();
const localProbe = new Probe();

/** Finds what `probe` meets first on its move. Returns true if the whole move would end with `LEEWAY` to spare. */
export function findObstacle(characters: Characters, hit: Hit): boolean {
  const { level, internal } = characters;
  const { vicinity, levelStamp } = internal;
  resetHit(hit, 1);
  const isCached = sweepVicinity(vicinity, body.eid, levelStamp, level, probe, hit);
  const hasLeeway = isCached && lastSweep.hasLeeway;
  if (!isCached) refillAndAsk(characters, SWEEP, vicinity, levelStamp, level, WORLD, hit);
  if (internal.pieces.count === 0) return hasLeeway;
  askSolids(characters, SWEEP, hit);
  return hasLeeway && nearSolids.count === 0;
}

/** Finds the highest floor within `probe`. */
export function findGround(characters: Characters, hit: Hit): boolean {
  const { level, internal } = characters;
  const { vicinity, levelStamp } = internal;
  resetHit(hit, Number.POSITIVE_INFINITY);
  probe.setMove(0, 0, 0);
  if (!findFloorInVicinity(vicinity, body.eid, levelStamp, level, probe, hit))
    refillAndAsk(characters, FLOOR, vicinity, levelStamp, level, WORLD, hit);
  if (internal.pieces.count > 0) askSolids(characters, FLOOR, hit);
  return hit.triangle !== NO_TRIANGLE;
}

/** Finds what reaches deepest into `probe`, of what is in the body's scope. */
export function findOverlap(characters: Characters, hit: Hit): boolean {
  const { level, internal } = characters;
  const { vicinity, levelStamp } = internal;
  resetHit(hit, -OVERLAP_TOLERANCE);
  probe.setMove(0, 0, 0);
  if (body.scope <= 0 && !findDeepestInVicinity(vicinity, body.eid, levelStamp, level, probe, hit)) {
    refillAndAsk(characters, OVERLAP, vicinity, levelStamp, level, WORLD, hit);
  }
  if (internal.pieces.count > 0) askSolids(characters, OVERLAP, hit);
  return hit.triangle !== NO_TRIANGLE;
}

/** The body's slot could not answer. Fills it for where the body is going, or failing that asks the whole tree. */
function refillAndAsk(
  characters: Characters,
  query: Query,
  vicinity: Vicinity,
  stamp: number,
  level: Level,
  pose: Pose,
  hit: Hit,
): void {
  const asked = pose === WORLD ? probe : localProbe;
  if (planRegion(characters, pose, asked)) {
    fillVicinity(vicinity, body.eid, stamp, level, region);
    if (query.cached(vicinity, body.eid, stamp, level, asked, hit)) return;
  }
  query.whole(level, ROOT, asked, hit);
}

function askSolids(characters: Characters, query: Query, hit: Hit): void {
  listNearSolids(characters);
  for (let index = 0; index < nearSolids.count; index++) askSolid(characters, nearSolids.ids[index], query, hit);
}

/** Whether the layers and masks of a character and a solid let them collide. */
function canTouchSolid({ Collider, Solid }: Characters, eid: number, solid: number): boolean {
  return (Collider.mask[eid] & Solid.layer[solid]) !== 0 && (Solid.mask[solid] & Collider.layer[eid]) !== 0;
}

function askSolid(characters: Characters, solid: number, query: Query, hit: Hit): void {
  const { Ground, Status } = characters;
  const { byEntity, underfoot } = characters.internal.pieces;
  const { eid } = body;
  const piece = byEntity[solid];
  body.isNearSolid = true;
  const counts =
    body.scope === EVERYTHING ? solid !== body.carrier && solid !== Status.crusher[eid] : solid === body.scope;
  if (!piece || !counts || !canTouchSolid(characters, eid, solid)) return;

  // A tie goes to the lower solid, and to any solid before the base level: a deck flush with the floor is ridden.
  const { triangle } = hit;
  const tieBreak = triangle !== NO_TRIANGLE && (hit.entity === 0 || solid < hit.entity) ? ANY_TRIANGLE : NO_TRIANGLE;
  hit.triangle = tieBreak;
  const { shape, pose, stamp } = piece;
  probeToLocal(pose, probe, localProbe);
  if (Ground.entity[eid] !== solid || !isUnderfootCached(shape)) query.whole(shape, ROOT, localProbe, hit);
  else if (!query.cached(underfoot, eid, stamp, shape, localProbe, hit))
    refillAndAsk(characters, query, underfoot, stamp, shape, pose, hit);
  if (hit.triangle === tieBreak) hit.triangle = triangle;
  else {
    hit.entity = solid;
    hitToWorld(pose, hit);
  }
}
