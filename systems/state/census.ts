import type { Box } from '../../levels/box.js';
import type { Grid } from './grid.js';
import { IdList } from './idList.js';

/** The entities that have been put somewhere since the queries last looked. */
export class Arrivals extends IdList {
  /** False if others may have moved too, which leaves the list no use. So it stays empty until there is a query. */
  isComplete = false;
  /** With more than this many it is cheaper to start afresh. */
  limit = 0;
}

/** What the queries know of who is where. No system reads it. */
export class Census {
  readonly characters = new Arrivals();
  readonly solids = new Arrivals();
  /** Made by the first query that meets a character. */
  index: CharacterIndex | undefined = undefined;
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

export function noteArrival(arrivals: Arrivals, eid: number): void {
  arrivals.isComplete &&= arrivals.count < arrivals.limit;
  if (arrivals.isComplete) arrivals.push(eid);
}

/** Says that the systems may have moved the solids and the characters, or just those in `only`. */
export function noteMoves({ characters, solids }: Census, only: Int32Array | undefined): void {
  solids.isComplete = false;
  if (only) for (let index = 0; index < only.length; index++) noteArrival(characters, only[index]);
  else characters.isComplete = false;
}
