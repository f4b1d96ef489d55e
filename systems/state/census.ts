import type { Box } from '../../levels/box.js';
import type { Grid } from './grid.js';
import { IdList } from './idList.js';
import type { Internal } from './internal.js';

/** The entities that have been put somewhere since the queries last looked. */
export class Arrivals extends IdList {
  /** False if others may have moved too, which leaves the list no use. So it stays empty until there is a query. */
  isComplete = false;
  /** With more than this many it is cheaper to start afresh. */
  limit = 0;

  note(eid: number): void {
    this.isComplete &&= this.count < this.limit;
    if (this.isComplete) this.push(eid);
  }
}

/** What the queries know of who is where. No system reads it. */
export class Census {
  readonly characters = new Arrivals();
  readonly solids = new Arrivals();
  /** Made by the first query that meets a character. */
  index: CharacterIndex | undefined = undefined;

  /** Says that the systems may have moved the solids and the characters, or just those in `only`. */
  noteMoves(only: Int32Array | undefined): void {
    this.solids.isComplete = false;
    if (only) for (let index = 0; index < only.length; index++) this.characters.note(only[index]);
    else this.characters.isComplete = false;
  }
}

export interface CharacterIndex {
  readonly grid: Grid;
  /** Each entity's cell plus 1, -1 if it is among `giants`, or 0 if it is filed nowhere. */
  readonly cells: Int32Array;
  /** Those too wide for the grid. */
  readonly giants: IdList;
  /** How many are filed, and how many may be before the grid is too full. */
  filed: number;
  room: number;
  /** Metres: a rectangle round the centres of those in the grid. */
  readonly bounds: Box;
}

/** Made by the first query, so a game without queries ships none of this. */
export function censusOf(internal: Internal): Census {
  internal.census ??= new Census();
  return internal.census;
}
