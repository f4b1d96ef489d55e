import {
  Accessor,
  ComponentTypeToTypedArray,
  type GLTF,
  type JSONDocument,
  MathUtils,
  WebIO,
} from '@gltf-transform/core';
import { errorAt, show } from '../errors.js';
import type { View, ViewReader } from './buffers.js';
import { checkLength, countOf, lookUp, wholeNumber } from './json.js';

/**
 * Decodes one accessor: interleaved, sparse or quantized. glTF-Transform trusts what it is given and decodes all of it,
 * so it gets a document of this accessor alone, checked, and never sees an image, a material or an animation.
 */
export async function readAccessor(json: GLTF.IGLTF, readView: ViewReader, index: number): Promise<ArrayLike<number>> {
  const count = countOf(json, index);
  const { type, componentType, normalized, sparse, bufferView, byteOffset } = lookUp(json.accessors, index, 'accessor');
  const accessor: GLTF.IAccessor = { type, componentType, normalized, count };
  const views: View[] = [];

  async function addElements(from: { bufferView: number; byteOffset?: number }, elements: number, size: number) {
    const view = await readView(from.bufferView);
    const stride = wholeNumber(view.byteStride ?? size, 'byteStride');
    if (stride < size) throw new Error(`byteStride ${stride} is less than an element's ${size} bytes`);
    const start = wholeNumber(from.byteOffset ?? 0, 'byteOffset');
    checkLength(`buffer view ${from.bufferView}`, view.bytes, start + (elements - 1) * stride + size);
    return { bufferView: views.push(view) - 1, byteOffset: start };
  }

  try {
    const size = Accessor.getElementSize(type) * bytesPerComponent(componentType);
    if (bufferView !== undefined) Object.assign(accessor, await addElements({ bufferView, byteOffset }, count, size));
    if (sparse) {
      const changes = wholeNumber(sparse.count, 'the sparse count');
      if (changes > count) throw new Error(`the sparse count ${changes} is more than its ${count} elements`);
      const indexType = sparse.indices.componentType;
      const indices = await addElements(sparse.indices, changes, bytesPerComponent(indexType));
      const values = await addElements(sparse.values, changes, size);
      accessor.sparse = { count: changes, indices: { ...indices, componentType: indexType }, values };
    } else if (!normalized && views.length === 1 && (views[0].byteStride ?? size) === size) {
      // Most accessors are a plain array, and in a level of many small meshes a document for each would be the main cost.
      const start = accessor.byteOffset ?? 0;
      const copy = new Uint8Array(views[0].bytes.subarray(start, start + count * size));
      return new ComponentTypeToTypedArray[componentType](copy.buffer);
    }
    const [values] = await decode(new WebIO(), { accessors: [accessor] }, views);
    return values;
  } catch (error) {
    throw errorAt(`accessor ${index}`, error);
  }
}

/** Reads a document made of these parts and buffer views. Returns the values of each of its accessors. */
export async function decode(io: WebIO, parts: Partial<GLTF.IGLTF>, views: View[]): Promise<ArrayLike<number>[]> {
  const json: GLTF.IGLTF = {
    ...parts,
    asset: { version: '2.0' },
    buffers: views.map(({ bytes }, i) => ({ uri: `${i}`, byteLength: bytes.length })),
    bufferViews: views.map(({ bytes, byteStride }, i) => ({ buffer: i, byteLength: bytes.length, byteStride })),
  };
  const resources = Object.fromEntries(views.map(({ bytes }, i) => [i, bytes])) as JSONDocument['resources'];
  const document = await io.readJSON({ json, resources });
  return document.getRoot().listAccessors().map(valuesOf);
}

/** Normalised integers become the fractions that they stand for. */
function valuesOf(accessor: Accessor): ArrayLike<number> {
  const array = accessor.getArray() ?? [];
  if (!accessor.getNormalized()) return array;
  const componentType = accessor.getComponentType();
  return new Float64Array(array).map((value) => MathUtils.decodeNormalizedInt(value, componentType));
}

function bytesPerComponent(componentType: number): number {
  const size = ComponentTypeToTypedArray[componentType]?.BYTES_PER_ELEMENT;
  if (!size) throw new Error(`componentType ${show(componentType)} is not supported`);
  return size;
}
