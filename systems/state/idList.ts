/** A list of entity ids that keeps its memory when it is emptied. */
export class IdList {
  ids = new Int32Array(64);
  count = 0;

  push(eid: number): void {
    if (this.count === this.ids.length) {
      const longer = new Int32Array(2 * this.count);
      longer.set(this.ids);
      this.ids = longer;
    }
    this.ids[this.count++] = eid;
  }

  /** Adds `eid` to a list that is in id order, unless it is there already. */
  insert(eid: number): void {
    let index = this.count;
    while (index > 0 && this.ids[index - 1] > eid) index--;
    if (index > 0 && this.ids[index - 1] === eid) return;
    this.push(eid);
    this.ids.copyWithin(index + 1, index, this.count - 1);
    this.ids[index] = eid;
  }
}
