import { buildTree } from './buildTree.js';
import { checkFinite, checkInteger, refuse } from './check.js';
import { MAX_TRIANGLES, type Mesh } from './mesh.js';
import { createNodes, ITEM, NODE, setSpan, type Tree } from './tree.js';

/** An immutable triangle mesh with its index. It is plain data: worlds can share it and a worker can post it. */
export interface Level {
  /** x, y, z of each vertex, in metres. */
  readonly positions: Float64Array;
  /** Three vertex numbers per triangle, in the order given. */
  readonly indices: Uint32Array;
  /** The surface of each triangle. */
  readonly surfaces: Uint16Array;
  /** The unit normal of each triangle, by its winding. Zero if it has no area. */
  readonly normals: Float64Array;
  /** The hierarchy over the triangles that have an area. */
  readonly tree: Tree;
}

/** Metres from the origin. A double still resolves 0.02 µm there. */
export const MAX_COORDINATE = 1e8;
const MAX_SURFACE = 0xffff;
/** Square metres. Less than this is a line or a point, give or take rounding, and nothing collides with it. */
const LEAST_AREA = 5e-10;

/** Copies a mesh and indexes it for collision. Throws if a value is out of range. */
export function createLevel(mesh: Mesh): Level {
  const positions = copyPositions(mesh?.positions);
  const indices = copyIndices(mesh.indices, positions.length / 3);
  const count = indices.length / 3;
  const surfaces = copySurfaces(mesh.surfaces, count);
  const normals = new Float64Array(3 * count);
  const leaves = createNodes(count);
  let leafCount = 0;
  for (let triangle = 0; triangle < count; triangle++) {
    const a = 3 * indices[3 * triangle];
    const b = 3 * indices[3 * triangle + 1];
    const c = 3 * indices[3 * triangle + 2];
    if (!writeNormal(normals, 3 * triangle, positions, a, b, c)) continue;
    const leaf = NODE * leafCount++;
    leaves.links[leaf + ITEM] = triangle;
    for (let axis = 0; axis < 3; axis++) {
      const min = Math.min(positions[a + axis], positions[b + axis], positions[c + axis]);
      const max = Math.max(positions[a + axis], positions[b + axis], positions[c + axis]);
      setSpan(leaves.boxes, leaf + axis, min, max);
    }
  }
  // Copied, because running this literal a second time would make V8 throw away all the code that reads a level.
  return Object.assign({}, { positions, indices, surfaces, normals, tree: buildTree(leaves, leafCount) });
}

/** Throws unless `value` came from `createLevel`. */
export function checkLevel(name: string, value: Level): void {
  if (!value?.tree?.links) refuse(name, 'the result of createLevel', value);
}

export function checkCoordinate(name: string, value: number): void {
  checkFinite(name, value);
  if (Math.abs(value) > MAX_COORDINATE) refuse(name, `within ±${MAX_COORDINATE}`, value);
}

/** Returns false, and writes nothing, if the triangle has no area. */
function writeNormal(
  normals: Float64Array,
  at: number,
  positions: Float64Array,
  a: number,
  b: number,
  c: number,
): boolean {
  const abX = positions[b] - positions[a];
  const abY = positions[b + 1] - positions[a + 1];
  const abZ = positions[b + 2] - positions[a + 2];
  const acX = positions[c] - positions[a];
  const acY = positions[c + 1] - positions[a + 1];
  const acZ = positions[c + 2] - positions[a + 2];
  const x = abY * acZ - abZ * acY;
  const y = abZ * acX - abX * acZ;
  const z = abX * acY - abY * acX;
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length < 2 * LEAST_AREA) return false;
  normals[at] = x / length;
  normals[at + 1] = y / length;
  normals[at + 2] = z / length;
  return true;
}

function checkTriples(name: string, values: ArrayLike<number>, most: number): void {
  if (typeof values?.length !== 'number') refuse(`createLevel: ${name}`, 'an array of numbers', values);
  if (values.length % 3 !== 0) refuse(`createLevel: ${name}.length`, 'a multiple of 3', values.length);
  if (values.length > most)
    refuse(`createLevel: ${name}.length`, `at most ${most} (${MAX_TRIANGLES} triangles)`, values.length);
}

function copyPositions(positions: ArrayLike<number>): Float64Array {
  checkTriples('positions', positions, 9 * MAX_TRIANGLES);
  for (let at = 0; at < positions.length; at++) {
    const value = positions[at];
    if (typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE) continue;
    checkCoordinate(`createLevel: positions[${at}] (vertex ${Math.floor(at / 3)})`, value);
  }
  return new Float64Array(positions);
}

function copyIndices(indices: ArrayLike<number> | undefined, vertexCount: number): Uint32Array {
  if (indices === undefined) {
    if (vertexCount % 3 !== 0)
      refuse('createLevel: without indices, positions.length', 'a multiple of 9', 3 * vertexCount);
    return new Uint32Array(vertexCount).map((_, vertex) => vertex);
  }
  checkTriples('indices', indices, 3 * MAX_TRIANGLES);
  checkIntegers('indices', indices, vertexCount - 1);
  return new Uint32Array(indices);
}

function copySurfaces(surfaces: ArrayLike<number> | undefined, count: number): Uint16Array {
  if (surfaces === undefined) return new Uint16Array(count);
  if (surfaces?.length !== count)
    refuse('createLevel: surfaces.length', `${count}, one per triangle`, surfaces?.length);
  checkIntegers('surfaces', surfaces, MAX_SURFACE);
  return new Uint16Array(surfaces);
}

function checkIntegers(name: string, values: ArrayLike<number>, most: number): void {
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value >>> 0 !== value || value > most) checkInteger(`createLevel: ${name}[${at}]`, value, 0, most);
  }
}
