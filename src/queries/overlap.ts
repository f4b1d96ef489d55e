import { Box } from '../../levels/box.js';
import { checkFinite, refuse } from '../../levels/check.js';
import type { Vector } from '../../levels/mesh.js';
import { overlapsLevel } from '../../levels/overlap.js';
import { Pose } from '../../levels/pose.js';
import { Probe } from '../../levels/probe.js';
import { BRANCH, ITEM, NODE, overlapsNode, SKIP } from '../../levels/tree.js';
import { boundVolume, Touch, touchVolume, turnVolume, Volume } from '../../levels/volume.js';
import { readCapsule } from '../../systems/state/capsule.js';
import { Cylinder } from '../../systems/state/grid.js';
import { piecesOf } from '../../systems/state/pieces.js';
import type { Characters, CharacterWorld } from '../../systems/world.js';
import { checkPoint } from '../checks.js';
import { checkSize, isCoordinate, isSize } from '../sizes.js';
import { indexCharacters, searchIndex } from './characterIndex.js';
import { isCharacterInScope, listLooseSolids, openQuery, pieceInScope, type QueryFilter, scope } from './scope.js';

/** `x`, `y` and `z` are the centre, in metres. */
export interface SphereQuery extends QueryFilter, Vector {
  /** Metres. */
  radius: number;
}

/** `x`, `y` and `z` are the centre, in metres. */
export interface BoxQuery extends QueryFilter, Vector {
  /** Metres along its own X, Y and Z. */
  width: number;
  height: number;
  depth: number;
  /** Radians, right-handed about +Y. */
  yaw?: number;
}

/** What a sphere or a box touches. */
export class Overlaps {
  count = 0;
  /** The characters and solids, in id order, up to `count`. It is replaced by a longer one if a query needs that. */
  entities = new Uint32Array(64);
  /** Whether it touches the base level. */
  touchesLevel = false;
}

/** Makes a result for `overlapSphere` and `overlapBox`. One serves any number of calls. */
export function createOverlaps(): Overlaps {
  return new Overlaps();
}

/** One bit per entity found, and the words that have any. Reading them back sorts the finds and drops repeats. */
class Finds {
  words = new Int32Array(0);
  first = 0;
  last = 0;
}

const WORLD = new Pose();
const volume = new Volume();
const bounds = new Box();
const capsule = new Probe();
const area = new Cylinder();
const finds = new Finds();

/** Finds the characters, the solids and the level that a sphere touches. Returns whether it touches any. */
export function overlapSphere(world: CharacterWorld, query: SphereQuery, overlaps: Overlaps): boolean {
  centreVolume('overlapSphere', query);
  const { radius } = query;
  if (!isSize(radius)) checkSize('overlapSphere: radius', radius);
  volume.radius = radius;
  volume.halfX = volume.halfY = volume.halfZ = volume.yaw = 0;
  return runOverlap('overlapSphere', world, query, overlaps);
}

/** Like `overlapSphere`, for an upright box. */
export function overlapBox(world: CharacterWorld, query: BoxQuery, overlaps: Overlaps): boolean {
  centreVolume('overlapBox', query);
  const { width, height, depth, yaw = 0 } = query;
  if (!(isSize(width) && isSize(height) && isSize(depth))) {
    for (const side of ['width', 'height', 'depth'] as const) checkSize(`overlapBox: ${side}`, query[side]);
  }
  if (!Number.isFinite(yaw)) checkFinite('overlapBox: yaw', yaw);
  volume.radius = 0;
  volume.halfX = width / 2;
  volume.halfY = height / 2;
  volume.halfZ = depth / 2;
  volume.yaw = yaw;
  return runOverlap('overlapBox', world, query, overlaps);
}

function centreVolume(caller: string, query: Vector): void {
  if (!query) refuse(`${caller}: query`, 'an object with x, y and z', query);
  const { x, y, z } = query;
  if (!(isCoordinate(x) && isCoordinate(y) && isCoordinate(z))) checkPoint(caller, x, y, z);
  volume.x = x;
  volume.y = y;
  volume.z = z;
}

function runOverlap(caller: string, world: CharacterWorld, filter: QueryFilter, overlaps: Overlaps): boolean {
  const characters = openQuery(caller, world, filter);
  if (!(overlaps instanceof Overlaps)) refuse(`${caller}: overlaps`, 'the result of createOverlaps', overlaps);
  turnVolume(volume);
  if (32 * finds.words.length < characters.capacity) finds.words = new Int32Array(Math.ceil(characters.capacity / 32));
  finds.first = finds.words.length;
  finds.last = 0;
  if (scope.mask !== 0) {
    findSolids(characters);
    findCharacters(characters);
  }
  listFinds(overlaps);
  overlaps.touchesLevel = !filter.ignoreLevel && overlapsLevel(characters.level, WORLD, volume);
  return overlaps.touchesLevel || overlaps.count > 0;
}

function findSolids(characters: Characters): void {
  const loose = listLooseSolids(characters);
  const { tree } = piecesOf(characters.internal);
  const { links } = tree;
  for (let at = 0; at < loose.count; at++) trySolid(characters, loose.ids[at]);
  boundVolume(volume, bounds);
  for (let node = 0; node < links.length; ) {
    const isNear = overlapsNode(tree, node, bounds);
    if (isNear && links[node + ITEM] !== BRANCH) trySolid(characters, links[node + ITEM]);
    node = isNear ? node + NODE : links[node + SKIP];
  }
}

function trySolid(characters: Characters, solid: number): void {
  const piece = pieceInScope(characters, solid);
  if (piece && overlapsLevel(piece.shape, piece.pose, volume)) addFind(solid);
}

function findCharacters(characters: Characters): void {
  const index = indexCharacters(characters);
  if (!index) return;
  area.x = volume.x;
  area.z = volume.z;
  area.radius = volume.radius + Math.sqrt(volume.halfX * volume.halfX + volume.halfZ * volume.halfZ);
  for (let at = 0, count = searchIndex(index, area); at < count; at++) {
    const eid = index.grid.found[at];
    if (!isCharacterInScope(characters, eid)) continue;
    readCapsule(characters, eid, capsule);
    if (touchVolume(volume, capsule) === Touch.AtOnce) addFind(eid);
  }
}

function addFind(eid: number): void {
  const word = eid >> 5;
  finds.words[word] |= 1 << (eid & 31);
  finds.first = Math.min(finds.first, word);
  finds.last = Math.max(finds.last, word);
}

function listFinds(overlaps: Overlaps): void {
  const { words, first, last } = finds;
  let count = 0;
  for (let word = first; word <= last; word++) {
    // Each round takes the lowest bit.
    for (let bits = words[word]; bits !== 0; bits ^= bits & -bits) {
      if (count === overlaps.entities.length) {
        const longer = new Uint32Array(2 * count);
        longer.set(overlaps.entities);
        overlaps.entities = longer;
      }
      overlaps.entities[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
    }
    words[word] = 0;
  }
  overlaps.count = count;
}
