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

/** Numbers seen by their width alone. The engine keeps a loop fast for four kinds of array, but not for eight. */
export type Bits = Float64Array | Int32Array | Uint16Array | Uint8Array;
export type Field = InstanceType<(typeof NUMBER_TYPES)[NumberType]> | number[];

/** One field of a component. */
export interface Column {
  readonly type: NumberType;
  /** Bytes per entity. */
  readonly width: number;
  readonly values: Bits | number[];
}

/** Stretches of consecutive ids, three numbers each: the first id, how many, and the first one's row in the bytes. */
export type Runs = number[];
export const RUN = 3;
/** From this length on, one bulk copy is faster than a loop. */
const LONG_RUN = 32;

export function createColumn(field: Field): Column {
  if (Array.isArray(field)) return { type: 'f64', width: 8, values: field };
  const type = (Object.keys(NUMBER_TYPES) as NumberType[]).find((name) => field instanceof NUMBER_TYPES[name]);
  const width = field.BYTES_PER_ELEMENT;
  return { type: type as NumberType, width, values: viewBits(width, field.buffer, field.byteOffset, field.length) };
}

export function viewBits(width: number, buffer: ArrayBufferLike, offset: number, length: number): Bits {
  if (width === 8) return new Float64Array(buffer, offset, length);
  if (width === 4) return new Int32Array(buffer, offset, length);
  return width === 2 ? new Uint16Array(buffer, offset, length) : new Uint8Array(buffer, offset, length);
}

/** Adds an id that is higher than all before it. */
export function extendRuns(runs: Runs, eid: number, row: number): void {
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

export function packColumn({ values }: Column, runs: Runs, rows: Bits): void {
  if (Array.isArray(values)) {
    forEachRow(runs, (eid, row) => (rows[row] = values[eid]));
  } else copyRuns(runs, values, 0, rows, 2);
}

export function unpackColumn({ values }: Column, runs: Runs, rows: Bits): void {
  if (Array.isArray(values)) {
    forEachRow(runs, (eid, row) => (values[eid] = rows[row]));
  } else copyRuns(runs, rows, 2, values, 0);
}

/** `fromWord` and `toWord` say which number of a run is its start in that array. */
function copyRuns(runs: Runs, from: Bits, fromWord: number, to: Bits, toWord: number): void {
  for (let run = 0; run < runs.length; run += RUN) {
    const source = runs[run + fromWord];
    const target = runs[run + toWord];
    const length = runs[run + 1];
    if (length >= LONG_RUN) to.set(from.subarray(source, source + length), target);
    else for (let index = 0; index < length; index++) to[target + index] = from[source + index];
  }
}
