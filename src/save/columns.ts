/** The kinds of number that a field can hold, by the names that they have in saved bytes. */
export const NUMBER_TYPES = {
  f64: Float64Array,
  f32: Float32Array,
  u32: Uint32Array,
  i32: Int32Array,
  u16: Uint16Array,
  i16: Int16Array,
  u8: Uint8Array,
  i8: Int8Array,
};
export type NumberType = keyof typeof NUMBER_TYPES;

/** Numbers seen by their width alone, which is all that copying needs. */
export type Bits = Float64Array | Int32Array | Uint16Array | Uint8Array;
export type Field = InstanceType<(typeof NUMBER_TYPES)[NumberType]> | number[];

/** One field of a component. */
export interface Column {
  readonly name: string;
  readonly type: NumberType;
  readonly values: Bits | number[];
}

/** Stretches of consecutive ids, three numbers each: the first id, how many, and the first one's row in the bytes. */
export type Runs = ArrayLike<number>;
export const RUN = 3;
/** From this length on, one bulk copy is faster than a loop. */
const LONG_RUN = 32;

export function createColumn(name: string, field: Field): Column {
  if (Array.isArray(field)) return { name, type: 'f64', values: field };
  const type = (Object.keys(NUMBER_TYPES) as NumberType[]).find((kind) => field instanceof NUMBER_TYPES[kind]);
  const width = field.BYTES_PER_ELEMENT;
  return { name, type: type as NumberType, values: viewBits(width, field.buffer, field.byteOffset, field.length) };
}

export function viewBits(width: number, buffer: ArrayBufferLike, offset: number, length: number): Bits {
  if (width === 8) return new Float64Array(buffer, offset, length);
  if (width === 4) return new Int32Array(buffer, offset, length);
  return width === 2 ? new Uint16Array(buffer, offset, length) : new Uint8Array(buffer, offset, length);
}

/** Adds an id that is higher than all before it. */
export function extendRuns(runs: number[], eid: number, row: number): void {
  const last = runs.length - RUN;
  if (last >= 0 && runs[last] + runs[last + 1] === eid) runs[last + 1]++;
  else runs.push(eid, 1, row);
}

export function countRows(runs: Runs): number {
  return runs.length === 0 ? 0 : runs[runs.length - 1] + runs[runs.length - 2];
}

/** Calls `visit` for each id, in order. */
export function forEachRow(runs: Runs, visit: (eid: number, row: number) => void): void {
  for (let run = 0; run < runs.length; run += RUN) {
    for (let index = 0; index < runs[run + 1]; index++) visit(runs[run] + index, runs[run + 2] + index);
  }
}

/** How to copy some entities' values, worked out once for all the fields of a component. */
export interface CopyPlan {
  /** Those in long runs go in bulk. */
  readonly longRuns: number[];
  /** The others go one by one. */
  readonly ids: Int32Array;
  readonly rows: Int32Array;
}

export function planCopy(runs: Runs): CopyPlan {
  const longRuns: number[] = [];
  const ids: number[] = [];
  const rows: number[] = [];
  for (let run = 0; run < runs.length; run += RUN) {
    if (runs[run + 1] >= LONG_RUN) longRuns.push(runs[run], runs[run + 1], runs[run + 2]);
    else {
      for (let index = 0; index < runs[run + 1]; index++) {
        ids.push(runs[run] + index);
        rows.push(runs[run + 2] + index);
      }
    }
  }
  return { longRuns, ids: new Int32Array(ids), rows: new Int32Array(rows) };
}

export function packColumn({ values }: Column, { longRuns, ids, rows }: CopyPlan, block: Bits): void {
  if (Array.isArray(values)) {
    forEachRow(longRuns, (eid, row) => (block[row] = values[eid]));
    for (let at = 0; at < ids.length; at++) block[rows[at]] = values[ids[at]];
    return;
  }
  for (let run = 0; run < longRuns.length; run += RUN) {
    block.set(values.subarray(longRuns[run], longRuns[run] + longRuns[run + 1]), longRuns[run + 2]);
  }
  copyEach(values, ids, block, rows);
}

export function unpackColumn({ values }: Column, { longRuns, ids, rows }: CopyPlan, block: Bits): void {
  if (Array.isArray(values)) {
    forEachRow(longRuns, (eid, row) => (values[eid] = block[row]));
    for (let at = 0; at < ids.length; at++) values[ids[at]] = block[rows[at]];
    return;
  }
  for (let run = 0; run < longRuns.length; run += RUN) {
    values.set(block.subarray(longRuns[run + 2], longRuns[run + 2] + longRuns[run + 1]), longRuns[run]);
  }
  copyEach(block, rows, values, ids);
}

/** The loops are alike on purpose: each sees its own kind of array, which makes it several times as fast. */
function copyEach(from: Bits, sources: Int32Array, to: Bits, targets: Int32Array): void {
  const count = sources.length;
  if (from instanceof Float64Array) for (let at = 0; at < count; at++) to[targets[at]] = from[sources[at]];
  else if (from instanceof Int32Array) for (let at = 0; at < count; at++) to[targets[at]] = from[sources[at]];
  else for (let at = 0; at < count; at++) to[targets[at]] = from[sources[at]];
}
