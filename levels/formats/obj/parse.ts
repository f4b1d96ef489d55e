import { MAX_TRIANGLES } from '../../mesh.js';
import { errorAt, show } from '../errors.js';
import { checkLimit, MAX_CORNERS, MAX_VERTICES } from '../limits.js';
import {
  createScanner,
  findWord,
  readCorner,
  readKeyword,
  readName,
  readNumber,
  type Scanner,
  skipStatement,
} from './scanner.js';

/** Faces in a row under the same names. A name is missing until the file gives one. */
export interface Run {
  object?: string;
  group?: string;
  material?: string;
  firstFace: number;
  endFace: number;
}

/** What an OBJ file says. The arrays are longer than what they hold. */
export interface Obj {
  positions: Float64Array;
  vertexCount: number;
  /** The vertex numbers of all faces, from 0. Face `i` runs from `faceStarts[i]` up to `faceStarts[i + 1]`. */
  corners: Uint32Array;
  faceStarts: Uint32Array;
  faceCount: number;
  runs: Run[];
  /** The highest vertex number that a face uses, from 1, and where. A face may come before its vertices. */
  highestIndex: number;
  highestLine: number;
}

const PROGRESS_BYTES = 1 << 20;

/** Other unknown statements are skipped, but one of these could lose a face, or renumber every later vertex. */
const DAMAGED_KEYWORD = /\W|^[vf]?\d|^[VF]$/;

/** Reads vertices, faces and names, and checks them. Normals, texture coordinates, lines and curves are skipped. */
export function parseObj(bytes: Uint8Array, onProgress: (fraction: number) => void): Obj {
  const scanner = createScanner(bytes);
  const obj: Obj = {
    positions: new Float64Array(1024),
    vertexCount: 0,
    corners: new Uint32Array(1024),
    faceStarts: new Uint32Array(1024),
    faceCount: 0,
    runs: [{ firstFace: 0, endFace: 0 }],
    highestIndex: 0,
    highestLine: 0,
  };
  while (scanner.at < bytes.length) {
    onProgress(scanner.at / bytes.length);
    try {
      readStatements(scanner, obj, Math.min(scanner.at + PROGRESS_BYTES, bytes.length));
    } catch (error) {
      throw errorAt(
        `line ${scanner.line}${scanner.at < bytes.length ? '' : ', where the file may be truncated'}`,
        error,
      );
    }
  }
  if (obj.highestIndex > obj.vertexCount) {
    const cause = `index ${obj.highestIndex} is out of range: the file has ${obj.vertexCount} vertices`;
    throw errorAt(`line ${obj.highestLine}`, cause);
  }
  return obj;
}

function readStatements(scanner: Scanner, obj: Obj, end: number): void {
  for (; scanner.at < end; skipStatement(scanner)) {
    if (!findWord(scanner)) continue;
    const keyword = readKeyword(scanner);
    if (keyword === 'v') readVertex(scanner, obj);
    else if (keyword === 'f') readFace(scanner, obj);
    else if (keyword === 'vn' || keyword === 'vt') continue;
    else if (keyword === 'o') startRun(obj, { object: readName(scanner), group: undefined });
    else if (keyword === 'g') startRun(obj, { group: readName(scanner) });
    else if (keyword === 'usemtl') startRun(obj, { material: readName(scanner) });
    else if (DAMAGED_KEYWORD.test(keyword)) throw new Error(`${show(keyword)} is not an OBJ statement`);
  }
}

/** A weight or a colour may follow the three coordinates. */
function readVertex(scanner: Scanner, obj: Obj): void {
  const at = 3 * obj.vertexCount++;
  checkLimit(obj.vertexCount, MAX_VERTICES, 'vertices');
  if (at + 3 > obj.positions.length) obj.positions = doubled(obj.positions, Float64Array);
  for (let axis = 0; axis < 3; axis++) {
    if (!findWord(scanner)) throw new Error(`a vertex needs 3 coordinates, got ${axis}`);
    obj.positions[at + axis] = readNumber(scanner);
  }
}

function readFace(scanner: Scanner, obj: Obj): void {
  const start = obj.faceStarts[obj.faceCount];
  let end = start;
  while (findWord(scanner)) {
    const index = readCorner(scanner);
    if (index === 0) throw new Error('index 0 is out of range: vertices are numbered from 1');
    if (index < -obj.vertexCount) {
      throw new Error(`index ${index} is out of range: ${obj.vertexCount} vertices come before it`);
    }
    if (index > obj.highestIndex) {
      obj.highestIndex = index;
      obj.highestLine = scanner.line;
    }
    if (end === obj.corners.length) obj.corners = doubled(obj.corners, Uint32Array);
    obj.corners[end++] = index < 0 ? obj.vertexCount + index : index - 1;
    checkLimit(end - start, MAX_CORNERS, 'corners in one face');
  }
  if (end - start < 3) throw new Error(`a face needs at least 3 corners, got ${end - start}`);

  if (++obj.faceCount === obj.faceStarts.length) obj.faceStarts = doubled(obj.faceStarts, Uint32Array);
  obj.faceStarts[obj.faceCount] = end;
  obj.runs[obj.runs.length - 1].endFace = obj.faceCount;
  checkLimit(end - 2 * obj.faceCount, MAX_TRIANGLES, 'triangles');
}

function startRun({ runs, faceCount }: Obj, names: Partial<Run>): void {
  const last = runs[runs.length - 1];
  if (last.firstFace === faceCount) runs.pop();
  const { object, group, material } = last;
  runs.push({ object, group, material, firstFace: faceCount, endFace: faceCount, ...names });
}

function doubled<T extends Float64Array | Uint32Array>(array: T, Type: new (length: number) => T): T {
  const longer = new Type(2 * array.length);
  longer.set(array);
  return longer;
}
