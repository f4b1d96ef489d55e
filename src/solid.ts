import { addComponents, observe, onRemove } from 'bitecs';
import { ALL_LAYERS, DEFAULT_LAYER } from '../components/collider.js';
import { checkBits, checkFinite, refuse } from '../levels/check.js';
import { checkLevel, type Level } from '../levels/level.js';
import { extras } from '../systems/order.js';
import { platformSystem } from '../systems/platform.js';
import { askSolids, findOverlapInSolids, sweepLastFaceOfSolid, wakeUnsupported } from '../systems/solids/ask.js';
import { addRides, board, releaseSolid } from '../systems/solids/carry.js';
import { getOutOfSolids, isStillCrushed } from '../systems/solids/escape.js';
import { isCaughtByLift, isOutrunning } from '../systems/solids/lift.js';
import { jumpSolidsToTargets, refreshSolids, rememberSolidPoses } from '../systems/solids/placement.js';
import { addPiece, piecesOf } from '../systems/state/pieces.js';
import type { CharacterWorld } from '../systems/world.js';
import { checkEntity, checkPoint } from './checks.js';
import { placeSolid } from './teleport.js';

export interface SolidOptions {
  /** Its triangles, round its own origin, from `createLevel`. Any number of solids may share one shape. */
  shape: Level;
  /** Metres. The default is the origin. */
  x?: number;
  y?: number;
  z?: number;
  /** Radians, right-handed about +Y. */
  yaw?: number;
  /** The bits that say what it is. The default is 1. */
  layer?: number;
  /** The bits that say which characters it blocks. The default is all. */
  mask?: number;
}

/**
 * Makes an entity a further piece of level, such as a streamed chunk, a door or a lift, and returns its id. It moves
 * when the game writes its `Position` or `Solid.yaw`. bitECS's `removeEntity` is all that removal takes.
 */
export function addSolid(world: CharacterWorld, eid: number, options: SolidOptions): number {
  checkEntity('addSolid', world, eid);
  const { characters } = world;
  const { Position, PreviousPosition, Solid } = characters;
  const { colliders, solidCode } = characters.internal;
  const pieces = piecesOf(characters.internal);
  if (colliders.has[eid]) refuse('addSolid: eid', 'an entity that is not a character', eid);
  checkLevel('addSolid: shape', options?.shape);
  const { shape, x = 0, y = 0, z = 0, yaw = 0, layer = DEFAULT_LAYER, mask = ALL_LAYERS } = options;
  checkPoint('addSolid', x, y, z);
  checkFinite('addSolid: yaw', yaw);
  checkBits('addSolid: layer', layer);
  checkBits('addSolid: mask', mask);

  if (!solidCode) installSolids(world);
  if (pieces.byEntity[eid]) releaseSolid(characters, eid);
  addPiece(characters.internal, eid, shape);
  Solid.yaw[eid] = yaw;
  Solid.layer[eid] = layer;
  Solid.mask[eid] = mask;
  placeSolid(characters, eid, x, y, z);
  addComponents(world, eid, [Position, PreviousPosition, Solid]);
  return eid;
}

function installSolids(world: CharacterWorld): void {
  const { characters } = world;
  const pieces = piecesOf(characters.internal);
  extras.platform = platformSystem;
  characters.internal.solidCode = {
    rememberPoses: rememberSolidPoses,
    jumpToTargets: jumpSolidsToTargets,
    refresh: refreshSolids,
    ask: askSolids,
    findOverlap: findOverlapInSolids,
    sweepLastFace: sweepLastFaceOfSolid,
    wakeUnsupported,
    addRides,
    board,
    isOutrunning,
    isCaughtByLift,
    isStillCrushed,
    getOut: getOutOfSolids,
  };
  observe(world, onRemove(characters.Solid), (eid) => {
    releaseSolid(characters, eid);
    pieces.byEntity[eid] = undefined;
    pieces.isTreeStale = pieces.hasJumped = true;
  });
}

/** The shape that a solid was added with, or undefined if the entity is not a solid. */
export function solidShape(world: CharacterWorld, eid: number): Level | undefined {
  return piecesOf(world.characters.internal).byEntity[eid]?.shape;
}
