import { Box, containsBox } from '../../levels/box.js';
import { buildTree } from '../../levels/buildTree.js';
import {
  createNodes,
  ITEM,
  MAX_X,
  MAX_Y,
  MAX_Z,
  MIN_X,
  MIN_Y,
  MIN_Z,
  NODE,
  readBox,
  writeBox,
} from '../../levels/tree.js';
import { cos, sin } from '../../levels/trig.js';
import { Known } from '../state/memo.js';
import { isFixed, type Piece, piecesOf } from '../state/pieces.js';
import { listRoster } from '../state/roster.js';
import { LARGEST_VALUE, reportIfNotFinite } from '../state/validity.js';
import type { Characters } from '../world.js';
import { forgetNearSolids } from './near.js';

/** The broad phase leaves a moving solid room for this many ticks of its motion, and this many metres more. */
const LOOSE_TICKS = 30;
const LOOSE_METRES = 0.5;

const box = new Box();

/** Records where each solid stands before this tick. */
export function rememberSolidPoses(characters: Characters): void {
  const { Solid, PreviousPosition } = characters;
  const pieces = piecesOf(characters.internal);
  pieces.arePlaced = false;
  const solids = listRoster(characters.internal.solidRoster);
  for (let index = 0; index < solids.length; index++) {
    const solid = solids[index];
    const piece = pieces.byEntity[solid];
    PreviousPosition.x[solid] = Solid.placedX[solid];
    PreviousPosition.y[solid] = Solid.placedY[solid];
    PreviousPosition.z[solid] = Solid.placedZ[solid];
    Solid.previousYaw[solid] = Solid.placedYaw[solid];
    // A deserializer may have written the component.
    if (piece && !isPosed(Solid, solid, piece)) posePiece(characters, solid, piece);
  }
}

function isPosed({ placedX, placedY, placedZ, placedYaw }: Characters['Solid'], solid: number, piece: Piece): boolean {
  const { x, y, z } = piece.pose;
  return x === placedX[solid] && y === placedY[solid] && z === placedZ[solid] && piece.yaw === placedYaw[solid];
}

/** Whether the game has written a pose that the solid has not reached. One that is not finite is reported. */
export function hasNewTarget(characters: Characters, solid: number): boolean {
  const { Position, Solid } = characters;
  const change =
    Math.abs(Position.x[solid] - Solid.placedX[solid]) +
    Math.abs(Position.y[solid] - Solid.placedY[solid]) +
    Math.abs(Position.z[solid] - Solid.placedZ[solid]) +
    Math.abs(Solid.yaw[solid] - Solid.placedYaw[solid]);
  return change !== 0 && (change < LARGEST_VALUE || !reportIfNotFinite(characters, solid, ['Position', 'Solid']));
}

/** Puts a solid at the pose that the game wrote. */
export function jumpToTarget(characters: Characters, solid: number): void {
  const { Position, Solid } = characters;
  const piece = piecesOf(characters.internal).byEntity[solid];
  Solid.placedX[solid] = Position.x[solid];
  Solid.placedY[solid] = Position.y[solid];
  Solid.placedZ[solid] = Position.z[solid];
  Solid.placedYaw[solid] = Solid.yaw[solid];
  if (piece) posePiece(characters, solid, piece);
}

/** What becomes of moving solids without `platformSystem`. */
export function jumpSolidsToTargets(characters: Characters): void {
  const pieces = piecesOf(characters.internal);
  if (pieces.arePlaced) return;
  pieces.arePlaced = true;
  const solids = listRoster(characters.internal.solidRoster);
  for (let index = 0; index < solids.length; index++) {
    if (hasNewTarget(characters, solids[index])) jumpToTarget(characters, solids[index]);
  }
}

/** Brings a piece's pose and box up to date with `Solid.placedX` and the rest. */
export function posePiece({ Solid, internal }: Characters, solid: number, piece: Piece): void {
  const { pose } = piece;
  piecesOf(internal).hasJumped = true;
  if (isFixed(piece) && !isPosed(Solid, solid, piece)) piecesOf(internal).isTreeStale = true;
  pose.x = Solid.placedX[solid];
  pose.y = Solid.placedY[solid];
  pose.z = Solid.placedZ[solid];
  if (piece.yaw !== Solid.placedYaw[solid]) {
    piece.yaw = Solid.placedYaw[solid];
    pose.cos = cos(piece.yaw);
    pose.sin = sin(piece.yaw);
  }
  const { boxes } = piece.shape.tree;
  if (boxes.length === 0) return;
  const middleX = (boxes[MIN_X] + boxes[MAX_X]) / 2;
  const middleZ = (boxes[MIN_Z] + boxes[MAX_Z]) / 2;
  const halfX = boxes[MAX_X] - middleX;
  const halfZ = boxes[MAX_Z] - middleZ;
  const x = pose.x + pose.cos * middleX + pose.sin * middleZ;
  const z = pose.z + pose.cos * middleZ - pose.sin * middleX;
  const reachX = Math.abs(pose.cos) * halfX + Math.abs(pose.sin) * halfZ;
  const reachZ = Math.abs(pose.sin) * halfX + Math.abs(pose.cos) * halfZ;
  const furthestX = Math.abs(middleX) + halfX;
  const furthestZ = Math.abs(middleZ) + halfZ;
  box.minX = x - reachX;
  box.maxX = x + reachX;
  box.minY = pose.y + boxes[MIN_Y];
  box.maxY = pose.y + boxes[MAX_Y];
  box.minZ = z - reachZ;
  box.maxZ = z + reachZ;
  writeBox(piecesOf(internal).bounds.boxes, solid * NODE, box);
  piece.swing = Math.sqrt(furthestX * furthestX + furthestZ * furthestZ);
  if (!containsBox(piece.looseBox, box)) piecesOf(internal).isTreeStale = true;
}

/** Brings the broad phase, and what is `Known` about solids, up to date. */
export function refreshSolids(characters: Characters): void {
  const { known, colliders } = characters.internal;
  const pieces = piecesOf(characters.internal);
  if (pieces.hasJumped) for (let eid = 0; eid < colliders.top; eid++) known[eid] &= Known.Clear;
  pieces.hasJumped = false;
  if (pieces.isTreeStale) buildSolidTree(characters);
}

/** Builds the broad phase again, once a solid has come, gone or left its loose box. */
function buildSolidTree(characters: Characters): void {
  const pieces = piecesOf(characters.internal);
  const solids = listRoster(characters.internal.solidRoster);
  const leaves = createNodes(solids.length);
  let count = 0;
  for (const solid of solids) {
    const piece = pieces.byEntity[solid];
    if (!piece || piece.shape.tree.boxes.length === 0) continue;
    loosenBox(characters, solid, piece);
    const leaf = NODE * count++;
    leaves.links[leaf + ITEM] = solid;
    writeBox(leaves.boxes, leaf, piece.looseBox);
  }
  pieces.tree = buildTree(leaves, count);
  pieces.count = count;
  pieces.isTreeStale = false;
  forgetNearSolids(characters);
}

function loosenBox({ Position, PreviousPosition, Solid, internal }: Characters, solid: number, piece: Piece): void {
  const { looseBox, pose, swing } = piece;
  readBox(piecesOf(internal).bounds.boxes, solid * NODE, box);
  const roomX = roomFor(Position.x[solid] - PreviousPosition.x[solid]);
  const roomY = roomFor(Position.y[solid] - PreviousPosition.y[solid]);
  const roomZ = roomFor(Position.z[solid] - PreviousPosition.z[solid]);
  piece.hasMoved ||= roomX + roomY + roomZ > 0;
  piece.hasTurned ||= Solid.yaw[solid] !== Solid.previousYaw[solid];
  const margin = piece.hasMoved ? LOOSE_METRES : 0.001;
  looseBox.minX = (piece.hasTurned ? Math.min(box.minX, pose.x - swing) : box.minX) - roomX - margin;
  looseBox.maxX = (piece.hasTurned ? Math.max(box.maxX, pose.x + swing) : box.maxX) + roomX + margin;
  looseBox.minY = box.minY - roomY - margin;
  looseBox.maxY = box.maxY + roomY + margin;
  looseBox.minZ = (piece.hasTurned ? Math.min(box.minZ, pose.z - swing) : box.minZ) - roomZ - margin;
  looseBox.maxZ = (piece.hasTurned ? Math.max(box.maxZ, pose.z + swing) : box.maxZ) + roomZ + margin;
}

/** Metres of room for a solid that is going `change` metres this tick. */
function roomFor(change: number): number {
  return Math.abs(change) < LARGEST_VALUE ? LOOSE_TICKS * Math.abs(change) : 0;
}
