import { refuse } from '../../levels/check.js';
import { type Bits, countRows, NUMBER_TYPES, type NumberType, RUN, type Runs, viewBits } from './columns.js';

// Saved bytes are little-endian, as every engine's typed arrays are:
//
//   "SFCH", the version, the length of the whole, the length of the contents   four 32-bit words
//   the contents, as JSON
//   per table: its runs as 32-bit integers, then one block per field with one number per row
//   per list: its 32-bit integers
//
// Each block is padded to 8 bytes. All is found by name, so new components and fields need no new version.

const MAGIC = 0x48434653;
const VERSION = 1;
const HEAD_BYTES = 16;
/** No world has a higher id. */
const ID_LIMIT = 2 ** 22;

interface Contents {
  /** Name, number of runs, and "field:type field:type ...". */
  tables: [string, number, string][];
  /** Name and length. */
  lists: [string, number][];
}

export interface SavedField {
  readonly name: string;
  readonly type: NumberType;
}

export interface SavedTable {
  readonly runs: Runs;
  readonly fields: readonly SavedField[];
  /** One per field. */
  readonly blocks: Bits[];
}

/** Saved state, opened. */
export interface Saved {
  readonly tables: Map<string, SavedTable>;
  readonly lists: Map<string, ArrayLike<number>>;
}

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder();

const pad = (bytes: number): number => 8 * Math.ceil(bytes / 8);
const widthOf = (type: NumberType): number => NUMBER_TYPES[type].BYTES_PER_ELEMENT;

export function refuseSaved(cause: string): never {
  throw new RangeError(`restoreCharacters: ${cause}`);
}

/** Hands out the blocks of `bytes` one after another. */
function createCursor(bytes: Uint8Array): (width: number, length: number) => Bits {
  let offset = HEAD_BYTES;
  return (width, length) => {
    const start = offset;
    offset += pad(width * length);
    if (!(length >>> 0 === length && offset <= bytes.length))
      refuseSaved('the bytes are damaged: a block overruns them');
    return viewBits(width, bytes.buffer, bytes.byteOffset + start, length);
  };
}

/** Writes everything but the fields' values, and gives each table the empty `blocks` for those. */
export function layOutBytes({ tables, lists }: Saved): Uint8Array<ArrayBuffer> {
  const contents: Contents = { tables: [], lists: [] };
  let size = HEAD_BYTES;
  for (const [name, { runs, fields }] of tables) {
    contents.tables.push([name, runs.length / RUN, fields.map((field) => `${field.name}:${field.type}`).join(' ')]);
    size += pad(4 * runs.length);
    for (const { type } of fields) size += pad(widthOf(type) * countRows(runs));
  }
  for (const [name, list] of lists) {
    contents.lists.push([name, list.length]);
    size += pad(4 * list.length);
  }
  const text = encoder.encode(JSON.stringify(contents));
  const bytes = new Uint8Array(size + pad(text.length));
  new Uint32Array(bytes.buffer).set([MAGIC, VERSION, bytes.length, text.length]);
  const take = createCursor(bytes);
  take(1, text.length).set(text);
  for (const { runs, fields, blocks } of tables.values()) {
    take(4, runs.length).set(runs);
    for (const { type } of fields) blocks.push(take(widthOf(type), countRows(runs)));
  }
  for (const list of lists.values()) take(4, list.length).set(list);
  return bytes;
}

/** Opens saved bytes, or throws with the reason why not. */
export function openBytes(source: Uint8Array | ArrayBuffer): Saved {
  const bytes = alignBytes(source);
  const take = createCursor(bytes);
  const contents = parseContents(take(1, checkHead(bytes)));
  const saved: Saved = { tables: new Map(), lists: new Map() };
  for (const [name, runCount, fieldList] of contents.tables) {
    const runs = take(4, RUN * runCount);
    checkRuns(name, runs);
    const fields = fieldList.split(' ').map(parseField);
    const blocks = fields.map(({ type }) => take(widthOf(type), countRows(runs)));
    saved.tables.set(name, { runs, fields, blocks });
  }
  for (const [name, length] of contents.lists) saved.lists.set(name, take(4, length));
  return saved;
}

function alignBytes(source: Uint8Array | ArrayBuffer): Uint8Array {
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (!(source instanceof Uint8Array)) refuse('restoreCharacters: saved', 'a Uint8Array or an ArrayBuffer', source);
  return source.byteOffset % 8 === 0 ? source : new Uint8Array(source);
}

/** Returns the length of the contents. */
function checkHead(bytes: Uint8Array): number {
  if (bytes.length < HEAD_BYTES) refuseSaved(`the bytes are truncated: there are only ${bytes.length}`);
  const [magic, version, size, textLength] = new Uint32Array(bytes.buffer, bytes.byteOffset, HEAD_BYTES / 4);
  if (magic !== MAGIC) refuseSaved('the bytes did not come from saveCharacters');
  if (version !== VERSION) refuseSaved(`the bytes have version ${version}, and this release reads version ${VERSION}`);
  if (bytes.length !== size) {
    refuseSaved(
      `the bytes are ${bytes.length < size ? 'truncated' : 'too long'}: ${size} were saved, got ${bytes.length}`,
    );
  }
  return textLength;
}

function parseContents(text: Bits): Contents {
  try {
    const { tables, lists }: Contents = JSON.parse(decoder.decode(text));
    return {
      tables: tables.map(([name, runCount, fields]) => [name, runCount, fields.trim()]),
      lists: lists.map(([name, length]) => [name, length]),
    };
  } catch {
    return refuseSaved('the bytes are damaged: their table of contents cannot be read');
  }
}

function parseField(text: string): SavedField {
  const colon = text.indexOf(':');
  const type = text.slice(colon + 1);
  if (!Object.hasOwn(NUMBER_TYPES, type)) refuseSaved(`the bytes are damaged: the field "${text}" has no known type`);
  return { name: text.slice(0, colon), type: type as NumberType };
}

function checkRuns(name: string, runs: Runs): void {
  for (let run = 0, end = 0, row = 0; run < runs.length; run += RUN) {
    const first = runs[run];
    const length = runs[run + 1];
    const isSound = first > end && length > 0 && first + length <= ID_LIMIT && runs[run + 2] === row;
    if (!isSound) refuseSaved(`the bytes are damaged: the ids of ${name} are out of order`);
    end = first + length;
    row += length;
  }
}
