import type { Level } from '../../../levels/level.js';
import type { Vector } from '../../../levels/mesh.js';
import type { Pose } from '../../../levels/pose.js';
import { MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from '../../../levels/tree.js';
import { listRoster } from '../../../systems/state/roster.js';
import { type CharacterWorld, solidShape } from '../../index.js';

/** The base level or a solid, at the pose where it collides. Metres and radians. */
export interface Piece extends Vector {
  /** 0 for the base level. */
  entity: number;
  level: Level;
  yaw: number;
  cos: number;
  sin: number;
}

/** The piece that `Status.entity` or `Ground.entity` names, or undefined for a character. */
export function findPiece(world: CharacterWorld, entity: number): Piece | undefined {
  if (entity === 0) return { entity, level: world.characters.level, x: 0, y: 0, z: 0, yaw: 0, cos: 1, sin: 0 };
  const level = solidShape(world, entity);
  if (!level) return undefined;
  const { placedX, placedY, placedZ, placedYaw } = world.characters.Solid;
  const yaw = placedYaw[entity];
  const [x, y, z] = [placedX[entity], placedY[entity], placedZ[entity]];
  return { entity, level, x, y, z, yaw, cos: Math.cos(yaw), sin: Math.sin(yaw) };
}

/** Rosters, here and elsewhere in the views, because a bitECS query would commit the game's pending removals. */
export function listPieces(world: CharacterWorld): Piece[] {
  const solids = listRoster(world.characters.internal.solidRoster);
  return [0, ...solids].flatMap((entity) => findPiece(world, entity) ?? []);
}

export function toWorld({ x, y, z, cos, sin }: Pose, localX: number, localY: number, localZ: number): Vector {
  return { x: x + cos * localX + sin * localZ, y: y + localY, z: z + cos * localZ - sin * localX };
}

/** A triangle's three corners in the world, or none if the piece has no such triangle. */
export function cornersOf(piece: Piece, triangle: number): Vector[] {
  const { positions, indices } = piece.level;
  return Array.from(indices.subarray(3 * triangle, 3 * triangle + 3), (vertex) =>
    toWorld(piece, positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]),
  );
}

/** The middle of the level's bounds, at the bottom. */
export function middleOf({ tree: { boxes } }: Level): Vector {
  if (boxes.length === 0) return { x: 0, y: 0, z: 0 };
  return { x: (boxes[MIN_X] + boxes[MAX_X]) / 2, y: boxes[MIN_Y], z: (boxes[MIN_Z] + boxes[MAX_Z]) / 2 };
}

/** The sides of the level's bounds, in metres. */
export function sizeOf({ tree: { boxes } }: Level): Vector {
  if (boxes.length === 0) return { x: 0, y: 0, z: 0 };
  return { x: boxes[MAX_X] - boxes[MIN_X], y: boxes[MAX_Y] - boxes[MIN_Y], z: boxes[MAX_Z] - boxes[MIN_Z] };
}
