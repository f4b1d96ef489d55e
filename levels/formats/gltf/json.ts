import type { GLTF } from '@gltf-transform/core';
import { errorAt, show } from '../errors.js';

export const DRACO = 'KHR_draco_mesh_compression';
export const INSTANCING = 'EXT_mesh_gpu_instancing';
export const MESHOPT = ['KHR_meshopt_compression', 'EXT_meshopt_compression'];

const SUPPORTED = [DRACO, INSTANCING, ...MESHOPT, 'KHR_mesh_quantization', 'KHR_accessor_float64'];
/** Extensions that cannot change where a triangle is. */
const HARMLESS = /texture|material|image|light|technique|shader|audio|animation|xmp|metadata|visibility|physics/i;

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

/** A glTF file's description, and a GLB's own buffer. */
export interface Gltf {
  json: GLTF.IGLTF;
  binary?: Uint8Array;
}

/** Reads a .glb or .gltf file's description, and refuses a file whose triangles would come out wrong. */
export function parseContainer(bytes: Uint8Array): Gltf {
  return new TextDecoder().decode(bytes.subarray(0, 4)) === 'glTF' ? parseGlb(bytes) : parseGltf(bytes);
}

function parseGltf(bytes: Uint8Array): Gltf {
  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw errorAt('the JSON is truncated or damaged', error);
  }
  const version = json?.asset?.version;
  if (version === undefined) throw new Error('unknown format: this is JSON, but not glTF (it has no asset.version)');
  if (!/^2(\.|$)/.test(version)) throw new Error(`glTF version ${show(version)} is not supported; export glTF 2.0`);
  const unknown = json.extensionsRequired?.find((name) => !SUPPORTED.includes(name) && !HARMLESS.test(name));
  if (unknown) throw new Error(`the required extension ${show(unknown)} is not supported; export without it`);
  return { json };
}

/** Splits a .glb file. glTF-Transform's own way checks no lengths, and refuses a GLB that refers to an image file. */
function parseGlb(bytes: Uint8Array): Gltf {
  const need = (length: number): void => checkLength('the file', bytes, length);
  need(GLB_HEADER_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4, true);
  if (version !== 2) throw new Error(`GLB version ${version} is not supported; export glTF 2.0`);
  const length = view.getUint32(8, true);
  need(length);

  const chunks = new Map<number, Uint8Array>();
  for (let at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && chunks.size < 2; ) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(at, true);
    need(end);
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(start, end));
    at = end;
  }
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw new Error('the GLB has no JSON chunk');
  return { ...parseGltf(text), binary: chunks.get(BINARY_CHUNK) };
}

/** Throws if there are fewer bytes than the file says. */
export function checkLength(what: string, bytes: Uint8Array, length: number): void {
  if (bytes.length < length) throw new Error(`${what} is truncated: it has ${bytes.length} bytes, and needs ${length}`);
}

/** Follows one of the file's references. */
export function lookUp<T>(list: T[] | undefined, index: number | undefined, kind: string): T {
  const item = Number.isInteger(index) ? list?.[index as number] : undefined;
  if (item && typeof item === 'object') return item;
  throw new Error(`${kind} ${show(index)} is out of range: the file has ${list?.length ?? 0}`);
}

/** Checks a count, a length or an offset. */
export function wholeNumber(value: number, what: string): number {
  if (Number.isInteger(value) && value >= 0) return value;
  throw new Error(`${what} must be a whole number, got ${show(value)}`);
}

/** The number of elements that an accessor claims. */
export function countOf(json: GLTF.IGLTF, accessor: number): number {
  return wholeNumber(lookUp(json.accessors, accessor, 'accessor').count, `the count of accessor ${accessor}`);
}

/** A node's or material's custom properties. The format allows any value; only an object is passed on. */
export function extrasOf({ extras }: GLTF.IProperty): Record<string, unknown> {
  return typeof extras === 'object' && extras !== null ? extras : {};
}
