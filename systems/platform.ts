import { wrapAngle } from '../levels/trig.js';
import { prepareLevel, prepareMoves } from './prepare.js';
import { admitLateRiders, carryRiders, listRiders } from './solids/carry.js';
import { hasNewTarget, jumpToTarget, posePiece } from './solids/placement.js';
import { pushAside } from './solids/push.js';
import { current } from './state/current.js';
import { IdList } from './state/idList.js';
import { Known } from './state/memo.js';
import { type Piece, piecesOf } from './state/pieces.js';
import { listRoster } from './state/roster.js';
import type { CharacterWorld } from './world.js';

/** A solid moves at most this share of the slimmest character's radius at a time, so it never reaches the spine. */
const SLICE = 0.5;
/** Slices grow longer beyond this many, 600 m for the default size, so that no speed makes a tick endless. */
const MOST_SLICES = 4096;

class Slice {
  metres = 0;
}

const longest = new Slice();
/** The movers that have just moved one slice. */
const advanced = new IdList();

/**
 * Brings solids to the poses that the game wrote. They carry their riders and push whoever is in their way.
 *
 * Reads solids' `Position` and `Solid.yaw`. Writes characters' `Position`, `Ride`, `Ground.turn`, `contacts` and
 * `Status`. Without it solids jump to their poses, and carry and push nobody.
 */
export function platformSystem<W extends CharacterWorld>(world: W): W {
  const { characters } = world;
  const { internal } = characters;
  if (listRoster(internal.solidRoster).length === 0 || characters.dt === 0) return world;
  piecesOf(internal).arePlaced = true;
  prepareMoves(world);

  listMovers();
  const slices = countSlices();
  const hasRiders = listRiders();
  // All solids go through the tick together, so the coaches of a train stay coupled. Slow ones sit most slices out.
  for (let slice = 1; slice <= slices; slice++) {
    advanceMovers(slice, slices);
    piecesOf(internal).hasJumped = false;
    prepareLevel(characters);
    if (hasRiders) carryRiders();
    for (let index = 0; index < advanced.count; index++) {
      pushAside(advanced.ids[index], pieceOf(advanced.ids[index]));
    }
  }
  if (slices > 1) admitLateRiders();
  return world;
}

function pieceOf(solid: number): Piece {
  const { internal } = current.characters;
  return piecesOf(internal).byEntity[solid] as Piece;
}

function listMovers(): void {
  const { characters } = current;
  const { byEntity, movers } = piecesOf(characters.internal);
  const solids = listRoster(characters.internal.solidRoster);
  movers.count = 0;
  for (let index = 0; index < solids.length; index++) {
    const piece = byEntity[solids[index]];
    if (!piece) continue;
    piece.slices = 0;
    if (hasNewTarget(characters, solids[index])) movers.push(solids[index]);
  }
}

/** Works out how many slices each mover needs. Returns the most, and at least 1. */
function countSlices(): number {
  const { Position, Solid, internal } = current.characters;
  const { movers } = piecesOf(internal);
  if (movers.count > 0) surveyCharacters();
  let most = 1;
  for (let index = 0; index < movers.count; index++) {
    const solid = movers.ids[index];
    const piece = pieceOf(solid);
    const wayX = Position.x[solid] - piece.pose.x;
    const wayY = Position.y[solid] - piece.pose.y;
    const wayZ = Position.z[solid] - piece.pose.z;
    const arc = Math.abs(wrapAngle(Solid.yaw[solid] - piece.yaw)) * piece.swing;
    const travel = Math.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ) + arc;
    piece.slices = Math.max(1, Math.min(Math.ceil(travel / longest.metres), MOST_SLICES)) | 0;
    most = Math.max(most, piece.slices);
  }
  return most;
}

/**
 * Sizes the slices by everyone, so that a solid takes the same steps whoever `only` lists. Those who sit this tick out
 * are not pushed aside, so they can no longer be sure of the solids.
 */
function surveyCharacters(): void {
  const { Collider, internal } = current.characters;
  const { known, isActive } = internal;
  const everyone = listRoster(internal.colliders);
  longest.metres = Number.POSITIVE_INFINITY;
  for (let index = 0; index < everyone.length; index++) {
    const eid = everyone[index];
    if (!isActive[eid]) known[eid] &= Known.Clear;
    const metres = SLICE * Collider.radius[eid];
    if (metres > 0 && metres < longest.metres) longest.metres = metres;
  }
}

function advanceMovers(slice: number, slices: number): void {
  const { characters } = current;
  const { Position, Solid } = characters;
  const { movers } = piecesOf(characters.internal);
  advanced.count = 0;
  for (let index = 0; index < movers.count; index++) {
    const solid = movers.ids[index];
    const piece = pieceOf(solid);
    const done = Math.floor(((slice - 1) * piece.slices) / slices);
    if (Math.floor((slice * piece.slices) / slices) === done) continue;
    advanced.push(solid);
    if (slice === slices) {
      jumpToTarget(characters, solid);
      continue;
    }
    const share = 1 / (piece.slices - done);
    Solid.placedX[solid] += (Position.x[solid] - Solid.placedX[solid]) * share;
    Solid.placedY[solid] += (Position.y[solid] - Solid.placedY[solid]) * share;
    Solid.placedZ[solid] += (Position.z[solid] - Solid.placedZ[solid]) * share;
    Solid.placedYaw[solid] += wrapAngle(Solid.yaw[solid] - Solid.placedYaw[solid]) * share;
    posePiece(characters, solid, piece);
  }
}
