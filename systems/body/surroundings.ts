import { Box } from '../../levels/box.js';
import { findFloor } from '../../levels/floor.js';
import type { Level } from '../../levels/level.js';
import { fillNearby, type Nearby, Region, selectNearby } from '../../levels/nearby.js';
import { findDeepest } from '../../levels/nearest.js';
import { hitToWorld, Pose, probeToLocal } from '../../levels/pose.js';
import { type Hit, NO_TRIANGLE, Probe, resetHit } from '../../levels/probe.js';
import { CONTACT, sweepLevel } from '../../levels/sweep.js';
import { BRANCH, ITEM, NODE, overlapsNode, Roots, SKIP, selectWholeTree, type Tree } from '../../levels/tree.js';
import type { Characters } from '../world.js';
import { body, EVERYTHING, probe, setMove } from './body.js';

// The three questions that the body asks about `probe`, put to the base level and to each solid that is near.

type Query = (level: Level, roots: Roots, probe: Probe, hit: Hit) => void;

/** A cached region reaches this many ticks ahead of the character, but no more than this many radii. */
const LOOK_AHEAD_TICKS = 16;
const LOOK_AHEAD_RADII = 5;
/** The room round the character in a cached region, in radii. */
const SIDE_ROOM = 0.3;
const HEAD_ROOM = 1;
/** A query that travels more radii than this would spoil the cache for the short ones after it. */
const LONGEST_CACHED_MOVE = 8;
/** Higher than any triangle's number. */
const ANY_TRIANGLE = 2 ** 30 - 1;

const WORLD = new Pose();
const box = new Box();
const region = new Region();
const roots = new Roots();
const solidRoots = new Roots();
const localProbe = new Probe();
const localBox = new Box();

/** Finds what `probe` meets first on its move. */
export function findObstacle(characters: Characters, hit: Hit): void {
  resetHit(hit, 1);
  if (selectLevel(characters)) sweepLevel(characters.level, roots, probe, hit);
  if (hasSolids(characters)) askSolids(characters, sweepLevel, hit);
}

/** Finds the highest floor within `probe`. */
export function findGround(characters: Characters, hit: Hit): boolean {
  resetHit(hit, Number.POSITIVE_INFINITY);
  setMove(0, 0, 0);
  if (selectLevel(characters)) findFloor(characters.level, roots, probe, hit);
  if (hasSolids(characters)) askSolids(characters, findFloor, hit);
  return hit.triangle !== NO_TRIANGLE;
}

/** Metres. Less overlap than this is left alone. */
const OVERLAP_TOLERANCE = 0.0002;

/** Finds what reaches deepest into `probe`. */
export function findOverlap(characters: Characters, hit: Hit): boolean {
  resetHit(hit, -OVERLAP_TOLERANCE);
  setMove(0, 0, 0);
  if (selectLevel(characters)) findDeepest(characters.level, roots, probe, hit);
  if (hasSolids(characters)) askSolids(characters, findDeepest, hit);
  return hit.triangle !== NO_TRIANGLE;
}

function hasSolids({ internal }: Characters): boolean {
  return internal.pieces.count > 0;
}

/** Sets `box` and `roots` for the base level. Returns false if there is nothing to look at. */
function selectLevel(characters: Characters): boolean {
  const { nearby, levelStamp } = characters.internal;
  boundProbe(probe, box);
  if (!selectNearby(nearby, body.eid, levelStamp, box, roots)) {
    refill(characters, nearby, levelStamp, characters.level.tree, WORLD, roots);
  }
  return roots.first < roots.end && body.scope <= 0;
}

function boundProbe({ x, z, low, high, radius, moveX, moveY, moveZ }: Probe, bounds: Box): void {
  const reach = radius + 2 * CONTACT;
  bounds.minX = x + Math.min(moveX, 0) - reach;
  bounds.maxX = x + Math.max(moveX, 0) + reach;
  bounds.minY = low + Math.min(moveY, 0) - reach;
  bounds.maxY = high + Math.max(moveY, 0) + reach;
  bounds.minZ = z + Math.min(moveZ, 0) - reach;
  bounds.maxZ = z + Math.max(moveZ, 0) + reach;
}

/** Caches the part of a tree, posed at `pose`, that the body is about to need, and selects it. */
function refill(
  { Velocity, dt }: Characters,
  nearby: Nearby,
  stamp: number,
  tree: Tree,
  pose: Pose,
  selected: Roots,
): void {
  const { eid, radius } = body;
  const { x, z, moveX, moveY, moveZ } = pose === WORLD ? probe : localProbe;
  const needed = pose === WORLD ? box : localBox;
  selectWholeTree(selected, tree);
  if (!(Math.abs(moveX) + Math.abs(moveY) + Math.abs(moveZ) < LONGEST_CACHED_MOVE * radius)) return;

  const speed = Math.abs(Velocity.x[eid]) + Math.abs(Velocity.y[eid]) + Math.abs(Velocity.z[eid]);
  const seconds = Math.min(LOOK_AHEAD_TICKS * dt, (LOOK_AHEAD_RADII * radius) / speed);
  const aheadX = (pose.cos * Velocity.x[eid] - pose.sin * Velocity.z[eid]) * seconds;
  const aheadY = Velocity.y[eid] * seconds;
  const aheadZ = (pose.sin * Velocity.x[eid] + pose.cos * Velocity.z[eid]) * seconds;
  const side = (1 + SIDE_ROOM) * radius;
  const soles = body.y - pose.y;
  region.minX = Math.min(needed.minX, x - side + Math.min(aheadX, 0));
  region.maxX = Math.max(needed.maxX, x + side + Math.max(aheadX, 0));
  region.minZ = Math.min(needed.minZ, z - side + Math.min(aheadZ, 0));
  region.maxZ = Math.max(needed.maxZ, z + side + Math.max(aheadZ, 0));
  region.minY = Math.min(needed.minY, soles - body.snap - HEAD_ROOM * radius + Math.min(aheadY, 0));
  region.maxY = Math.max(needed.maxY, soles + body.height + HEAD_ROOM * radius + Math.max(aheadY, 0));
  region.lowLine = soles + 0.7 * body.knee;
  fillNearby(nearby, eid, stamp, tree, region);
  selectNearby(nearby, eid, stamp, needed, selected);
}

function askSolids(characters: Characters, query: Query, hit: Hit): void {
  const { nearbySolids, tree, treeStamp } = characters.internal.pieces;
  if (!selectNearby(nearbySolids, body.eid, treeStamp, box, solidRoots)) {
    refill(characters, nearbySolids, treeStamp, tree, WORLD, solidRoots);
  }
  const { links } = tree;
  for (let root = solidRoots.first; root < solidRoots.end; root++) {
    let node = solidRoots.nodes[root];
    const end = links[node + SKIP];
    while (node < end) {
      const isNear = overlapsNode(tree, node, box);
      if (isNear && links[node + ITEM] !== BRANCH) askSolid(characters, links[node + ITEM], query, hit);
      node = isNear ? node + NODE : links[node + SKIP];
    }
  }
}

/** Whether the layers and masks of a character and a solid let them collide. */
export function canTouchSolid({ Collider, Solid }: Characters, eid: number, solid: number): boolean {
  return (Collider.mask[eid] & Solid.layer[solid]) !== 0 && (Solid.mask[solid] & Collider.layer[eid]) !== 0;
}

function askSolid(characters: Characters, solid: number, query: Query, hit: Hit): void {
  const { Ground, Status } = characters;
  const { byEntity, nearbyUnderfoot } = characters.internal.pieces;
  const { eid } = body;
  const piece = byEntity[solid];
  body.isNearSolid = true;
  const counts =
    body.scope === EVERYTHING ? solid !== body.carrier && solid !== Status.crusher[eid] : solid === body.scope;
  if (!piece || !counts || !canTouchSolid(characters, eid, solid)) return;

  const { shape, pose, stamp } = piece;
  probeToLocal(pose, probe, localProbe);
  boundProbe(localProbe, localBox);
  if (Ground.entity[eid] !== solid) selectWholeTree(roots, shape.tree);
  else if (!selectNearby(nearbyUnderfoot, eid, stamp, localBox, roots)) {
    refill(characters, nearbyUnderfoot, stamp, shape.tree, pose, roots);
  }

  // A tie goes to the lower solid, and to any solid before the base level: a deck flush with the floor is ridden.
  const { triangle } = hit;
  const tieBreak = triangle !== NO_TRIANGLE && (hit.entity === 0 || solid < hit.entity) ? ANY_TRIANGLE : NO_TRIANGLE;
  hit.triangle = tieBreak;
  query(shape, roots, localProbe, hit);
  if (hit.triangle === tieBreak) hit.triangle = triangle;
  else {
    hit.entity = solid;
    hitToWorld(pose, hit);
  }
}
