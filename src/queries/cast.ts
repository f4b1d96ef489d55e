import { Capsule, sweepCapsules } from '../../levels/capsules.js';
import { checkFinite, refuse } from '../../levels/check.js';
import { MAX_TRIANGLES, type Vector } from '../../levels/mesh.js';
import { hitToWorld, probeToLocal } from '../../levels/pose.js';
import { copyHit, Hit, Probe } from '../../levels/probe.js';
import { castAtLevel, castAtTree } from '../../levels/ray.js';
import { readCapsule } from '../../systems/state/capsule.js';
import type { CharacterIndex } from '../../systems/state/census.js';
import { Cylinder, searchGrid } from '../../systems/state/grid.js';
import { piecesOf } from '../../systems/state/pieces.js';
import { listRoster } from '../../systems/state/roster.js';
import type { Characters, CharacterWorld } from '../../systems/world.js';
import { checkPoint } from '../checks.js';
import { checkSize, isCoordinate, isSize } from '../sizes.js';
import { indexCharacters } from './characterIndex.js';
import { isCharacterInScope, listLooseSolids, openQuery, pieceInScope, type QueryFilter, scope } from './scope.js';

export interface RayQuery extends QueryFilter {
  /** Metres. */
  origin: Vector;
  /** Of any length but 0. */
  direction: Vector;
  /** Metres. The default is no limit. */
  maxDistance?: number;
}

export interface SphereCastQuery extends RayQuery {
  /** Metres. */
  radius: number;
}

/** What a cast met first. A miss leaves it as it was. */
export class CastHit {
  /** Metres that the ray, or the sphere's centre, travelled. */
  distance = 0;
  /** Metres: the point of contact. */
  x = 0;
  y = 0;
  z = 0;
  /** A unit vector from that point towards the ray or the sphere. */
  normalX = 0;
  normalY = 0;
  normalZ = 0;
  /** The character or solid, or 0 for the base level. */
  entity = 0;
  /** The triangle, of that solid's shape or of the base level. -1 for a character. */
  triangle = 0;
  /** The triangle's surface. 0 for a character. */
  surface = 0;
}

/** Makes a result for `raycast` and `sphereCast`. One serves any number of calls. */
export function createCastHit(): CastHit {
  return new CastHit();
}

/** `Hit.triangle` and `Hit.entity` while nothing has been found. They lose every tie. */
const NOTHING = MAX_TRIANGLES;
/** Metres: beyond anything that can be hit, yet finite, since the sweeps multiply by it. */
const FURTHEST = 1e12;
/** A cast searches the grid this many cells' length at a time. */
const STAGE_CELLS = 1.5;
/** One search of the grid costs about as much as trying this many characters. */
const STAGE_COST = 4;

const cast = new Probe();
const localCast = new Probe();
const best = new Hit();
const candidate = new Hit();
const capsule = new Capsule();
const capsules = [capsule];
const stage = new Cylinder();

/** Finds what a ray meets first among the level, the solids and the characters. Returns whether it met anything. */
export function raycast(world: CharacterWorld, query: RayQuery, hit: CastHit): boolean {
  aimCast('raycast', query);
  cast.radius = 0;
  return runCast('raycast', world, query, hit);
}

/** Like `raycast`, for a moving sphere. It passes out of what it starts in, and hits that at 0 if it heads deeper. */
export function sphereCast(world: CharacterWorld, query: SphereCastQuery, hit: CastHit): boolean {
  aimCast('sphereCast', query);
  const { radius } = query;
  if (!isSize(radius)) checkSize('sphereCast: radius', radius);
  cast.radius = radius;
  return runCast('sphereCast', world, query, hit);
}

function aimCast(caller: string, query: RayQuery): void {
  if (!query?.origin || !query.direction) refuse(`${caller}: query`, 'an object with origin and direction', query);
  const { x, y, z } = query.origin;
  const { x: wayX, y: wayY, z: wayZ } = query.direction;
  const { maxDistance = Number.POSITIVE_INFINITY } = query;
  if (!(isCoordinate(x) && isCoordinate(y) && isCoordinate(z))) {
    checkPoint(`${caller}: origin`, x, y, z);
  }
  const length = Math.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ);
  if (!(length > 0 && Number.isFinite(length))) {
    for (const axis of ['x', 'y', 'z'] as const) checkFinite(`${caller}: direction: ${axis}`, query.direction[axis]);
    refuse(`${caller}: the length of direction`, 'a finite number above 0', length);
  }
  if (!(typeof maxDistance === 'number' && maxDistance >= 0))
    refuse(`${caller}: maxDistance`, '0 or more', maxDistance);
  cast.x = x;
  cast.z = z;
  cast.low = cast.high = y;
  cast.moveX = wayX / length;
  cast.moveY = wayY / length;
  cast.moveZ = wayZ / length;
  best.rank = Math.min(maxDistance, FURTHEST);
  best.entity = NOTHING;
}

function runCast(caller: string, world: CharacterWorld, query: RayQuery, hit: CastHit): boolean {
  const characters = openQuery(caller, world, query);
  if (!(hit instanceof CastHit)) refuse(`${caller}: hit`, 'the result of createCastHit', hit);
  if (!query.ignoreLevel) {
    openCandidate();
    castAtLevel(characters.level, cast, candidate);
    if (candidate.triangle !== NOTHING) offerCandidate(0);
  }
  if (scope.mask !== 0) {
    castAtSolids(characters);
    const index = indexCharacters(characters);
    if (index) castAtCharacters(characters, index);
  }
  if (best.entity === NOTHING) return false;
  hit.distance = Math.max(best.rank, 0);
  hit.x = best.x;
  hit.y = best.y;
  hit.z = best.z;
  hit.normalX = best.normalX;
  hit.normalY = best.normalY;
  hit.normalZ = best.normalZ;
  hit.entity = best.entity;
  hit.triangle = best.triangle;
  hit.surface = best.surface;
  return true;
}

function openCandidate(): void {
  candidate.rank = best.rank;
  candidate.triangle = NOTHING;
}

/** A tie goes to the lower entity, so the order of the search never shows. */
function offerCandidate(entity: number): void {
  candidate.entity = entity;
  if (candidate.rank < best.rank || entity < best.entity) copyHit(candidate, best);
}

function castAtSolids(characters: Characters): void {
  if (characters.internal.solidRoster.top === 0) return;
  const loose = listLooseSolids(characters);
  for (let at = 0; at < loose.count; at++) castAtSolid(characters, loose.ids[at]);
  castAtTree(piecesOf(characters.internal).tree, cast, best, castAtSolid, characters);
}

function castAtSolid(characters: Characters, solid: number): void {
  const piece = pieceInScope(characters, solid);
  if (!piece) return;
  probeToLocal(piece.pose, cast, localCast);
  openCandidate();
  castAtLevel(piece.shape, localCast, candidate);
  if (candidate.triangle === NOTHING) return;
  hitToWorld(piece.pose, candidate);
  offerCandidate(solid);
}

/** Searches the grid stage by stage along the part of the cast that is over the crowd, and stops after a hit. */
function castAtCharacters(characters: Characters, { grid, giants, bounds, filed }: CharacterIndex): void {
  castAtListed(characters, giants.ids, giants.count);
  const { x, z, moveX, moveZ } = cast;
  const reach = cast.radius + grid.widest;
  const perX = 1 / moveX;
  const perZ = 1 / moveZ;
  // A cast along a side of the rectangle gives NaN, and rightly fails the test below: the reach has a margin.
  const inX = ((perX > 0 ? bounds.minX - reach : bounds.maxX + reach) - x) * perX;
  const inZ = ((perZ > 0 ? bounds.minZ - reach : bounds.maxZ + reach) - z) * perZ;
  const outX = ((perX > 0 ? bounds.maxX + reach : bounds.minX - reach) - x) * perX;
  const outZ = ((perZ > 0 ? bounds.maxZ + reach : bounds.minZ - reach) - z) * perZ;
  const start = Math.max(inX, inZ, 0);
  const end = Math.min(outX, outZ, Math.max(best.rank, 0));
  if (!(start <= end)) return;

  const run = Math.sqrt(moveX * moveX + moveZ * moveZ);
  const length = end - start;
  const stages = Math.max(1, Math.ceil((length * run) / Math.max(STAGE_CELLS / grid.cellsPerMetre, 2 * cast.radius)));
  const step = length / stages;
  stage.radius = cast.radius + (step * run) / 2;
  for (let done = 0; done < stages && start + done * step <= Math.max(best.rank, 0); done++) {
    if (done * STAGE_COST > filed) {
      const everyone = listRoster(characters.internal.colliders);
      castAtListed(characters, everyone, everyone.length);
      return;
    }
    stage.x = x + moveX * (start + (done + 0.5) * step);
    stage.z = z + moveZ * (start + (done + 0.5) * step);
    castAtListed(characters, grid.found, searchGrid(grid, stage));
  }
}

function castAtListed(characters: Characters, ids: Int32Array, count: number): void {
  for (let at = 0; at < count; at++) {
    if (!isCharacterInScope(characters, ids[at])) continue;
    readCapsule(characters, ids[at], capsule);
    if (castAtCapsule()) offerCandidate(ids[at]);
  }
}

/** Starts from just short of the capsule, since the sweep squares distances and would lose a far one's precision. */
function castAtCapsule(): boolean {
  const { x, low, z, moveX, moveY, moveZ, radius } = cast;
  const abreast = (capsule.x - x) * moveX + (capsule.low - low) * moveY + (capsule.z - z) * moveZ;
  const skipped = Math.max(0, abreast - (capsule.high - capsule.low) - 2 * (capsule.radius + radius));
  localCast.x = x + moveX * skipped;
  localCast.z = z + moveZ * skipped;
  localCast.low = localCast.high = low + moveY * skipped;
  localCast.radius = radius;
  localCast.moveX = moveX;
  localCast.moveY = moveY;
  localCast.moveZ = moveZ;
  openCandidate();
  if (!sweepCapsules(capsules, 0, 1, localCast, candidate)) return false;
  candidate.rank += skipped;
  return candidate.rank <= best.rank;
}
