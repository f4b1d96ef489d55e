import { ALL_LAYERS, Mode } from '../../components/collider.js';
import { checkBits, checkInteger } from '../../levels/check.js';
import { checkLevel } from '../../levels/level.js';
import { refreshSolids } from '../../systems/solids/placement.js';
import { censusOf } from '../../systems/state/census.js';
import type { IdList } from '../../systems/state/idList.js';
import { type Piece, piecesOf } from '../../systems/state/pieces.js';
import type { Characters, CharacterWorld } from '../../systems/world.js';
import { charactersOf } from '../checks.js';

/** What a query may find. Disabled characters and triggers are never found. */
export interface QueryFilter {
  /** Only characters and solids whose `layer` has one of these bits count. The default is all; 0 leaves the level. */
  mask?: number;
  /** A character or solid to leave out, such as the shooter. */
  ignore?: number;
  /** Leave out the base level. */
  ignoreLevel?: boolean;
}

/** The filter of the query in hand. */
class Scope {
  mask = 0;
  ignore = 0;
}
export const scope = new Scope();

/** Checks what all queries take, and sets `scope`. */
export function openQuery(caller: string, world: CharacterWorld, filter: QueryFilter): Characters {
  const characters = charactersOf(caller, world);
  const { mask = ALL_LAYERS | 0, ignore = 0 } = filter;
  // The names are put together only for a refusal, since that allocates.
  if ((mask | 0) !== mask && mask >>> 0 !== mask) checkBits(`${caller}: mask`, mask);
  if (ignore >>> 0 !== ignore) checkInteger(`${caller}: ignore`, ignore, 0, 2 ** 32 - 1);
  checkLevel('world.characters.level', characters.level);
  scope.mask = mask | 0;
  scope.ignore = ignore;
  return characters;
}

export function isCharacterInScope({ Collider, internal }: Characters, eid: number): boolean {
  return (
    (Collider.layer[eid] & scope.mask) !== 0 &&
    eid !== scope.ignore &&
    internal.colliders.has[eid] === 1 &&
    Collider.mode[eid] !== Mode.Disabled
  );
}

export function pieceInScope({ Solid, internal }: Characters, solid: number): Piece | undefined {
  return (Solid.layer[solid] & scope.mask) !== 0 && solid !== scope.ignore
    ? piecesOf(internal).byEntity[solid]
    : undefined;
}

/**
 * Returns the solids that the solids' tree may not hold where they are, which a query has to try as well. Building the
 * tree again after each new solid would make a run of spawns and queries quadratic.
 */
export function listLooseSolids(characters: Characters): IdList {
  const pieces = piecesOf(characters.internal);
  const { solids } = censusOf(characters.internal);
  if (pieces.isTreeStale && !solids.isComplete) refreshSolids(characters);
  if (!pieces.isTreeStale) {
    solids.count = 0;
    solids.isComplete = true;
    // Trying this many costs about as much, over their stay on the list, as building the tree does.
    solids.limit = 8 + 4 * Math.ceil(Math.sqrt(pieces.count));
  }
  return solids;
}
