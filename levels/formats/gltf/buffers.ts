import { BufferUtils, type GLTF } from '@gltf-transform/core';
import { errorAt, show } from '../errors.js';
import { checkLimit, MAX_BYTES } from '../limits.js';
import { once } from '../once.js';
import type { ModelFile } from '../source.js';
import { checkLength, type Gltf, lookUp, MESHOPT, wholeNumber } from './json.js';

/** A stretch of a buffer. */
interface Range {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

interface MeshoptRange extends Range {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

/** A buffer view's bytes, with any meshopt compression undone. */
export interface View {
  bytes: Uint8Array;
  byteStride?: number;
}

export type ViewReader = (index: number) => Promise<View>;

/** Only the buffers of the views that are asked for are fetched, and each of them once. */
export function createViewReader({ json, binary }: Gltf, file: ModelFile): ViewReader {
  const views = new Map<number, Promise<View>>();
  const buffers = new Map<string, Promise<Uint8Array>>();
  let heldBytes = 0;
  const hold = (bytes: number): void => {
    heldBytes += bytes;
    checkLimit(heldBytes, MAX_BYTES, 'bytes of buffers');
  };

  async function fetchBuffer(uri: string): Promise<Uint8Array> {
    const bytes = uri.startsWith('data:') ? BufferUtils.createBufferFromDataURI(uri) : await file.readSibling(uri);
    hold(bytes.length);
    return bytes;
  }

  async function readRange({ buffer, byteOffset = 0, byteLength }: Range): Promise<Uint8Array> {
    const { uri } = lookUp(json.buffers, buffer, 'buffer');
    const label = `buffer ${!uri || uri.startsWith('data:') ? buffer : show(uri)}`;
    const end = wholeNumber(byteOffset, 'byteOffset') + wholeNumber(byteLength, 'byteLength');
    let bytes = buffer === 0 ? binary : undefined;
    try {
      if (uri) bytes = await once(buffers, uri, () => fetchBuffer(uri));
    } catch (error) {
      throw errorAt(label, error);
    }
    if (!bytes) throw new Error(`${label} is missing: it has no uri, and is not in the file`);
    checkLength(label, bytes, end);
    return bytes.subarray(byteOffset, end);
  }

  async function readBytes(view: GLTF.IBufferView): Promise<Uint8Array> {
    // glTF-Transform knows meshopt only by its older name, and would decode normals and animations too.
    const packed = MESHOPT.map((name) => view.extensions?.[name]).find(Boolean) as MeshoptRange | undefined;
    if (!packed) return readRange(view);
    hold(wholeNumber(packed.count, 'count') * wholeNumber(packed.byteStride, 'byteStride'));
    return unpack(await readRange(packed), packed);
  }

  return (index) =>
    once(views, index, async () => {
      const view = lookUp(json.bufferViews, index, 'buffer view');
      // A stride of 0 is glTF 1.0's way to say "tightly packed", which converted files may keep.
      return { bytes: await readBytes(view), byteStride: view.byteStride || undefined };
    });
}

async function unpack(packed: Uint8Array, { count, byteStride, mode, filter }: MeshoptRange): Promise<Uint8Array> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  const bytes = new Uint8Array(count * byteStride);
  try {
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, packed, mode, filter);
  } catch (error) {
    throw errorAt('the meshopt data is damaged', error);
  }
  return bytes;
}
