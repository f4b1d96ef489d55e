/** A list of entity ids that keeps its memory when it is emptied. */
export class IdList {
  ids: Int32Array = new Int32Array(64);
  count = 0;

  push(eid: number): void {
    if (this.count === this.ids.length) this.ids = doubled(this.ids);
    this.ids[this.count++] = eid;
  }
}

/** Shell's sort, in place: the library's needs a view of the array, which would be allocated. */
export function sortIds({ ids, count }: IdList): void {
  for (let gap = count; gap > 1; ) {
    gap = Math.max(1, (gap / 3) | 0);
    for (let next = gap; next < count; next++) {
      const eid = ids[next];
      let at = next;
      for (; at >= gap && ids[at - gap] > eid; at -= gap) ids[at] = ids[at - gap];
      ids[at] = eid;
    }
  }
}

/** A copy with room for as much again. */
export function doubled(words: Int32Array): Int32Array {
  const longer = new Int32Array(2 * words.length);
  longer.set(words);
  return longer;
}
