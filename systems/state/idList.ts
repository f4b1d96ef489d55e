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

  /** Adds `eid` to a list that is in id order. */
  insert(eid: number): void {
    this.push(eid);
    let index = this.count - 1;
    for (; index > 0 && this.ids[index - 1] > eid; index--) this.ids[index] = this.ids[index - 1];
    this.ids[index] = eid;
  }
}
