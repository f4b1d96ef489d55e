import { findDeepest } from '../../levels/nearest.js';
import { hitToWorld, probeToLocal } from '../../levels/pose.js';
import { type Hit, NO_TRIANGLE, Probe } from '../../levels/probe.js';
import { ROOT } from '../../levels/tree.js';
import { coversSpheres, findDeepestInVicinity } from '../../levels/vicinity/queries.js';
import { SLOT } from '../../levels/vicinity/slots.js';
import { BASE_LEVEL, body, probe } from '../body/body.js';
import { refillAndAsk } from '../body/surroundings.js';
import { isUnderfootCached, type LevelQuery, piecesOf } from '../state/pieces.js';
import type { Characters } from '../world.js';
import { isFarFromSolids, listNearSolids, nearSolids } from './near.js';

/** Higher than any triangle's number. */
const ANY_TRIANGLE = 2 ** 30 - 1;

const OVERLAP: LevelQuery = { cached: findDeepestInVicinity, whole: findDeepest };

const localProbe = new Probe();

/**
 * Puts a query about `probe` to each solid that is near, in that solid's own frame. Returns whether any is.
 * `isInRegion` says that the body's slot for the base level covers the probe.
 */
export function askSolids(characters: Characters, query: LevelQuery, hit: Hit, isInRegion: boolean): boolean {
  return !(isInRegion && isFarFromSolids(characters)) && askNearSolids(characters, query, hit, isInRegion);
}

/** Finds the solid in the body's scope that reaches deepest into `probe`. */
export function findOverlapInSolids(characters: Characters, hit: Hit): void {
  const { vicinity, levelStamp } = characters.internal;
  if (body.scope > BASE_LEVEL) askSolid(characters, body.scope, OVERLAP, hit);
  else askSolids(characters, OVERLAP, hit, coversSpheres(vicinity, body.eid * SLOT, levelStamp, probe));
}

function askNearSolids(characters: Characters, query: LevelQuery, hit: Hit, isInRegion: boolean): boolean {
  listNearSolids(characters, isInRegion);
  for (let index = 0; index < nearSolids.count; index++) askSolid(characters, nearSolids.ids[index], query, hit);
  return nearSolids.count > 0;
}

/** Whether the layers and masks of a character and a solid let them collide. */
function canTouchSolid({ Collider, Solid }: Characters, eid: number, solid: number): boolean {
  return (Collider.mask[eid] & Solid.layer[solid]) !== 0 && (Solid.mask[solid] & Collider.layer[eid]) !== 0;
}

function askSolid(characters: Characters, solid: number, query: LevelQuery, hit: Hit): void {
  const { Ground, Status } = characters;
  const { byEntity, underfoot } = piecesOf(characters.internal);
  const { eid } = body;
  const piece = byEntity[solid];
  const counts =
    body.scope < BASE_LEVEL ? solid !== body.carrier && solid !== Status.crusher[eid] : solid === body.scope;
  if (!piece || !counts || !canTouchSolid(characters, eid, solid)) {
    body.hasPassedSolid = true;
    return;
  }

  // A tie goes to the lower solid, and to any solid before the base level: a deck flush with the floor is ridden.
  const { triangle } = hit;
  const tieBreak = triangle !== NO_TRIANGLE && (hit.entity === 0 || solid < hit.entity) ? ANY_TRIANGLE : NO_TRIANGLE;
  hit.triangle = tieBreak;
  const { shape, pose, stamp } = piece;
  probeToLocal(pose, probe, localProbe);
  if (Ground.entity[eid] !== solid || !isUnderfootCached(shape)) query.whole(shape, ROOT, localProbe, hit);
  else if (!query.cached(underfoot, eid, stamp, shape, localProbe, hit))
    refillAndAsk(characters, query, underfoot, stamp, shape, pose, localProbe, hit);
  if (hit.triangle === tieBreak) hit.triangle = triangle;
  else {
    hit.entity = solid;
    hitToWorld(pose, hit);
  }
}
