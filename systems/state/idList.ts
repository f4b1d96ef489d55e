/** A list of entity ids that keeps its memory when it is emptied. */
export class IdList {
  ids: Int32Array = new Int32Array(64);
  count = 0;

  push(eid: number): void {
    if (this.count === this.ids.length) this.ids = doubled(this.ids);
    this.ids[this.count++] = eid;
  }
}

/** Adds `eid` to a list that is in id order, and does not hold it yet. */
export function insertInOrder(list: IdList, eid: number): void {
  let index = list.count;
  while (index > 0 && list.ids[index - 1] > eid) index--;
  list.push(eid);
  list.ids.copyWithin(index + 1, index, list.count - 1);
  list.ids[index] = eid;
}

/** A copy with room for as much again. */
export function doubled(words: Int32Array): Int32Array {
  const longer = new Int32Array(2 * words.length);
  longer.set(words);
  return longer;
}
