import {
  Accessor,
  ComponentTypeToTypedArray,
  type GLTF,
  type JSONDocument,
  MathUtils,
  WebIO,
} from '@gltf-transform/core';
import { errorAt, show } from '../errors.js';
import { checkLimit, MAX_VERTICES } from '../limits.js';
import type { ModelFile } from '../source.js';
import { createViewReader } from './buffers.js';
import { checkLength, countOf, DRACO, type Gltf, lookUp, wholeNumber } from './json.js';

/**
 * The part of a file that is needed for its triangles, as a glTF document of its own. glTF-Transform trusts what it
 * is given and decodes all of it, so only checked accessors go in, and never an image, material or animation.
 */
export interface Extract {
  source: GLTF.IGLTF;
  readView(view: number): Promise<Uint8Array>;
  accessors: GLTF.IAccessor[];
  views: { bytes: Uint8Array; byteStride?: number }[];
  dracoPrimitives: GLTF.IMeshPrimitive[];
  /** From the file's numbers to the extract's. */
  accessorNumbers: Map<number, number>;
  viewNumbers: Map<number, number>;
  vertexCount: number;
}

interface DracoExtension {
  bufferView: number;
  attributes?: Record<string, number>;
}

export function createExtract(gltf: Gltf, file: ModelFile): Extract {
  return {
    source: gltf.json,
    readView: createViewReader(gltf, file),
    accessors: [],
    views: [],
    dracoPrimitives: [],
    accessorNumbers: new Map(),
    viewNumbers: new Map(),
    vertexCount: 0,
  };
}

/** Adds a primitive's positions and indices. Returns their numbers in the extract. */
export async function addPrimitive(
  extract: Extract,
  { attributes, indices, extensions }: GLTF.IMeshPrimitive,
): Promise<{ positions: number; indices?: number }> {
  if (!extract.accessorNumbers.has(attributes.POSITION)) {
    extract.vertexCount += countOf(extract.source, attributes.POSITION);
    checkLimit(extract.vertexCount, MAX_VERTICES, 'vertices');
  }
  const positions = await addAccessor(extract, attributes.POSITION, 'VEC3');
  const draco = extensions?.[DRACO] as DracoExtension | undefined;
  if (draco?.attributes?.POSITION === undefined) {
    return { positions, indices: indices === undefined ? undefined : await addAccessor(extract, indices, 'SCALAR') };
  }

  // The decoder fills these. Draco data always has indices, whether the primitive names an accessor for them or not.
  const { componentType, normalized } = extract.accessors[positions];
  const decoded = {
    positions: extract.accessors.push({ type: 'VEC3', componentType, normalized, count: 0 }) - 1,
    indices:
      extract.accessors.push({ type: 'SCALAR', componentType: Accessor.ComponentType.UNSIGNED_INT, count: 0 }) - 1,
  };
  const bufferView = await addView(extract, draco.bufferView);
  extract.dracoPrimitives.push({
    attributes: { POSITION: decoded.positions },
    indices: decoded.indices,
    extensions: { [DRACO]: { bufferView, attributes: { POSITION: draco.attributes.POSITION } } },
  });
  return decoded;
}

/** Adds an accessor and the bytes that it reads. Returns its number in the extract. */
export async function addAccessor(extract: Extract, index: number, type: GLTF.AccessorType): Promise<number> {
  const count = countOf(extract.source, index);
  const accessor = lookUp(extract.source.accessors, index, 'accessor');
  if (accessor.type !== type) throw new Error(`accessor ${index} must be ${type}, got ${show(accessor.type)}`);
  const known = extract.accessorNumbers.get(index);
  if (known !== undefined) return known;

  const { componentType, normalized, sparse } = accessor;
  const copy: GLTF.IAccessor = { type, componentType, normalized, count };
  try {
    const size = Accessor.getElementSize(type) * bytesPerComponent(componentType);
    if (accessor.bufferView !== undefined) Object.assign(copy, await addElements(extract, accessor, count, size));
    if (sparse) {
      const indexType = sparse.indices.componentType;
      const changes = wholeNumber(sparse.count, 'the sparse count');
      const indices = await addElements(extract, sparse.indices, changes, bytesPerComponent(indexType));
      const values = await addElements(extract, sparse.values, changes, size);
      copy.sparse = { count: changes, indices: { ...indices, componentType: indexType }, values };
    }
  } catch (error) {
    throw errorAt(`accessor ${index}`, error);
  }
  extract.accessorNumbers.set(index, extract.accessors.length);
  return extract.accessors.push(copy) - 1;
}

function bytesPerComponent(componentType: number): number {
  const size = ComponentTypeToTypedArray[componentType]?.BYTES_PER_ELEMENT;
  if (!size) throw new Error(`componentType ${show(componentType)} is not supported`);
  return size;
}

/** Adds the view that holds `count` elements of `size` bytes, and checks that it does. */
async function addElements(
  extract: Extract,
  { bufferView, byteOffset = 0 }: { bufferView?: number; byteOffset?: number },
  count: number,
  size: number,
): Promise<{ bufferView: number; byteOffset: number }> {
  const view = await addView(extract, bufferView as number);
  const { bytes, byteStride = size } = extract.views[view];
  if (wholeNumber(byteStride, 'byteStride') < size) throw new Error(`byteStride ${byteStride} is under ${size} bytes`);
  checkLength(
    `buffer view ${bufferView}`,
    bytes,
    wholeNumber(byteOffset, 'byteOffset') + (count - 1) * byteStride + size,
  );
  return { bufferView: view, byteOffset };
}

async function addView({ source, readView, views, viewNumbers }: Extract, index: number): Promise<number> {
  const known = viewNumbers.get(index);
  if (known !== undefined) return known;
  // Some exporters write a stride of 0 for "tightly packed", as glTF 1.0 did.
  const byteStride = lookUp(source.bufferViews, index, 'buffer view').byteStride || undefined;
  viewNumbers.set(index, views.length);
  return views.push({ bytes: await readView(index), byteStride }) - 1;
}

/** Decodes all accessors, in the extract's order. Normalised integers become the fractions that they stand for. */
export async function decodeExtract({ accessors, views, dracoPrimitives }: Extract): Promise<ArrayLike<number>[]> {
  const json: GLTF.IGLTF = {
    asset: { version: '2.0' },
    accessors,
    buffers: views.map(({ bytes }, i) => ({ uri: `${i}`, byteLength: bytes.length })),
    bufferViews: views.map(({ bytes, byteStride }, i) => ({ buffer: i, byteLength: bytes.length, byteStride })),
  };
  const resources = Object.fromEntries(views.map(({ bytes }, i) => [i, bytes])) as JSONDocument['resources'];
  const document =
    dracoPrimitives.length > 0
      ? await (await import('./draco.js')).readWithDraco({ json, resources }, dracoPrimitives)
      : await new WebIO().readJSON({ json, resources });
  return document.getRoot().listAccessors().map(valuesOf);
}

function valuesOf(accessor: Accessor): ArrayLike<number> {
  const array = accessor.getArray() ?? [];
  if (!accessor.getNormalized()) return array;
  const componentType = accessor.getComponentType();
  return new Float64Array(array).map((value) => MathUtils.decodeNormalizedInt(value, componentType));
}
