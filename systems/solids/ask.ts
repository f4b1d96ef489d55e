import { findDeepest } from '../../levels/nearest.js';
import { hitToWorld, type Pose, probeToLocal } from '../../levels/pose.js';
import { type Hit, NO_TRIANGLE, Probe } from '../../levels/probe.js';
import { ROOT } from '../../levels/tree.js';
import { BASE_LEVEL, body, probe } from '../body/body.js';
import { sweepLastFace } from '../body/lastWall.js';
import { planRegion, region } from '../body/region.js';
import { current } from '../state/current.js';
import { Known } from '../state/memo.js';
import { isFixed, type LevelQuery, type Piece, piecesOf } from '../state/pieces.js';
import { fillVicinity } from '../vicinity/fill.js';
import { coversSpheres, findDeepestInVicinity, lastSweep } from '../vicinity/queries.js';
import { SLOT } from '../vicinity/slots.js';
import { listNearSolids, Note, nearSolids, readNote } from './near.js';

/** Higher than any triangle's number. */
const ANY_TRIANGLE = 2 ** 30 - 1;

const OVERLAP: LevelQuery = { cached: findDeepestInVicinity, whole: findDeepest };

const LAST_FACE: LevelQuery = {
  cached(_owner, _stamp, shape, local, hit) {
    sweepLastFace(shape, local, hit);
    return true;
  },
  whole: (shape, _root, local, hit) => sweepLastFace(shape, local, hit),
};

const localProbe = new Probe();

/**
 * Puts a query about `probe` to each solid that is near, in that solid's own frame. Returns whether one may be
 * within the `LEEWAY` of a sweep. `isInRegion` says that the body's slot for the base level covers the probe.
 */
export function askSolids(query: LevelQuery, hit: Hit, isInRegion: boolean): boolean {
  const note = isInRegion ? readNote() : Note.Unknown;
  if (note === Note.None) return false;
  // The only solid around, if it is under foot, is near enough.
  if (note > 0 && note === current.characters.Ground.entity[body.eid]) return !askSolid(note, query, hit);
  return askNearSolids(query, hit, isInRegion);
}

/** Finds the solid in the body's scope that reaches deepest into `probe`. */
export function findOverlapInSolids(hit: Hit): void {
  const { levelStamp } = current.characters.internal;
  if (body.scope > BASE_LEVEL) askSolid(body.scope, OVERLAP, hit);
  else askSolids(OVERLAP, hit, coversSpheres(body.eid * SLOT, levelStamp, probe));
}

/** `sweepLastFace`, for a body that last ran into a solid. */
export function sweepLastFaceOfSolid(hit: Hit): void {
  askSolid(current.characters.Status.entity[body.eid], LAST_FACE, hit);
}

/** The game may take a solid from under one who rests on it, by a layer or a mask. */
export function wakeUnsupported(): void {
  const { Ground, active, internal } = current.characters;
  for (let index = 0; index < active.length; index++) {
    const eid = active[index];
    if (Ground.entity[eid] !== 0 && !canTouchSolid(eid, Ground.entity[eid])) internal.known[eid] &= ~Known.Resting;
  }
}

function askNearSolids(query: LevelQuery, hit: Hit, isInRegion: boolean): boolean {
  listNearSolids(isInRegion);
  let hasLeeway = true;
  for (let index = 0; index < nearSolids.count; index++) {
    hasLeeway = askSolid(nearSolids.ids[index], query, hit) && hasLeeway;
  }
  return !hasLeeway;
}

/** Whether the layers and masks of a character and a solid let them collide. */
function canTouchSolid(eid: number, solid: number): boolean {
  const { Collider, Solid } = current.characters;
  return (Collider.mask[eid] & Solid.layer[solid]) !== 0 && (Solid.mask[solid] & Collider.layer[eid]) !== 0;
}

/** Returns true if a sweep is sure to end with `LEEWAY` from this solid. */
function askSolid(solid: number, query: LevelQuery, hit: Hit): boolean {
  const { Status } = current.characters;
  const { eid } = body;
  const piece = piecesOf(current.characters.internal).byEntity[solid];
  const counts =
    body.scope < BASE_LEVEL ? solid !== body.carrier && solid !== Status.crusher[eid] : solid === body.scope;
  if (!piece || !counts || !canTouchSolid(eid, solid)) {
    if (solid !== body.carrier) body.hasPassedSolid = true;
    return false;
  }

  // A tie goes to the lower solid, and to any solid before the base level: a deck flush with the floor is ridden.
  const { triangle } = hit;
  const tieBreak = triangle !== NO_TRIANGLE && (hit.entity === 0 || solid < hit.entity) ? ANY_TRIANGLE : NO_TRIANGLE;
  hit.triangle = tieBreak;
  const { shape, pose } = piece;
  probeToLocal(pose, probe, localProbe);
  const isCached = piece.isLarge && deservesSlot(solid, piece) && askSlot(piece, query, hit);
  if (!isCached) query.whole(shape, ROOT, localProbe, hit);
  if (hit.triangle === tieBreak) hit.triangle = triangle;
  else {
    hit.entity = solid;
    hitToWorld(pose, hit);
  }
  return isCached && lastSweep.hasLeeway;
}

/** The body has one slot for solids. It goes to the one under foot, or else to one that stands alone and still. */
function deservesSlot(solid: number, piece: Piece): boolean {
  return solid === current.characters.Ground.entity[body.eid] || (solid === readNote() && isFixed(piece));
}

/** Asks the body's slot for solids, which it fills if need be. Returns whether the slot answered. */
function askSlot({ shape, pose, stamp }: Piece, query: LevelQuery, hit: Hit): boolean {
  const owner = current.characters.capacity + body.eid;
  if (query.cached(owner, stamp, shape, localProbe, hit)) return true;
  if (!planRegion()) return false;
  regionToLocal(pose);
  fillVicinity(owner, stamp, shape, region);
  return query.cached(owner, stamp, shape, localProbe, hit);
}

/** Moves `region` into the solid's frame, keeping its margin round the way ahead of `probe`. */
function regionToLocal({ y, cos, sin }: Pose): void {
  const wayX = region.minX + region.maxX - 2 * probe.x;
  const wayZ = region.minZ + region.maxZ - 2 * probe.z;
  const room = Math.max(region.maxX - region.minX - Math.abs(wayX), region.maxZ - region.minZ - Math.abs(wayZ)) / 2;
  region.minX = localProbe.x + Math.min(0, cos * wayX - sin * wayZ) - room;
  region.maxX = localProbe.x + Math.max(0, cos * wayX - sin * wayZ) + room;
  region.minZ = localProbe.z + Math.min(0, sin * wayX + cos * wayZ) - room;
  region.maxZ = localProbe.z + Math.max(0, sin * wayX + cos * wayZ) + room;
  region.minY -= y;
  region.maxY -= y;
  region.wallsLow -= y;
  region.floorsHigh -= y;
}
