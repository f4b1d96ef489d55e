import type { IdList } from '../../systems/state/idList.js';
import { partRemoved, pushPair, triggersOf } from '../../systems/triggers/state.js';
import type { Characters } from '../../systems/world.js';
import type { Saved } from './format.js';

// Who is in which trigger is a list of pairs, which no component could hold without a limit. It goes with the character.

const INSIDE = 'triggers.inside';
const PARTED = 'triggers.parted';

type Pair = [eid: number, trigger: number];

function pairsOf(ids: ArrayLike<number> = [], count = ids.length): Pair[] {
  const pairs: Pair[] = [];
  for (let at = 0; at + 1 < count; at += 2) pairs.push([ids[at], ids[at + 1]]);
  return pairs;
}

/** `only` is undefined when everyone is saved. */
export function savePairs({ internal }: Characters, only: Int32Array | undefined, saved: Saved): void {
  const triggers = triggersOf(internal);
  const wanted = only && new Set(only);
  const select = ({ ids, count }: IdList): Int32Array =>
    wanted ? ids.subarray(0, count).filter((_, at) => wanted.has(ids[at & ~1])) : ids.subarray(0, count);
  partRemoved(triggers);
  saved.lists.set(INSIDE, select(triggers.inside));
  saved.lists.set(PARTED, select(triggers.parted));
}

/** `isRestored` has 1 for each entity that has been put back. A pair whose trigger has gone since gets its exit. */
export function restorePairs({ internal }: Characters, isRestored: Uint8Array, saved: Saved): void {
  const { colliders } = internal;
  const triggers = triggersOf(internal);
  partRemoved(triggers);
  const inside = pairsOf(triggers.inside.ids, triggers.inside.count).filter(([eid]) => !isRestored[eid]);
  const parted = pairsOf(triggers.parted.ids, triggers.parted.count).filter(([eid]) => !isRestored[eid]);
  for (const pair of pairsOf(saved.lists.get(PARTED))) parted.push(pair);
  for (const pair of pairsOf(saved.lists.get(INSIDE))) {
    if (isRestored[pair[0]] && colliders.has[pair[0]]) (triggers.roster.has[pair[1]] ? inside : parted).push(pair);
  }
  writePairs(triggers.inside, inside);
  writePairs(triggers.parted, parted);
  triggers.events.count = 0;
}

/** In order, and each pair once. */
function writePairs(list: IdList, pairs: Pair[]): void {
  const compare = (a: Pair, b: Pair): number => a[0] - b[0] || a[1] - b[1];
  list.count = 0;
  pairs.sort(compare);
  for (let index = 0; index < pairs.length; index++) {
    if (index === 0 || compare(pairs[index - 1], pairs[index]) !== 0) pushPair(list, pairs[index][0], pairs[index][1]);
  }
}
