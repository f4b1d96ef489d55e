import { Accessor, BufferUtils, type GLTF, WebIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
// As a data URL: the one form that reaches Node, workers and every bundler with no file to copy or serve.
import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
// @ts-expect-error The package has no types.
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { errorAt } from '../errors.js';
import { decode } from './accessors.js';
import type { View } from './buffers.js';
import { DRACO } from './json.js';

let decoder: Promise<unknown> | undefined;

/** Decodes a Draco mesh's triangles and one attribute, its positions, in the form that their accessor gives. */
export async function readDraco(
  view: View,
  attribute: number,
  { componentType, normalized }: GLTF.IAccessor,
): Promise<{ positions: ArrayLike<number>; indices: ArrayLike<number> }> {
  decoder ??= createDecoder({ wasmBinary: BufferUtils.createBufferFromDataURI(wasm) });
  const io = new WebIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.decoder': await decoder });
  const accessors: GLTF.IAccessor[] = [
    { type: 'VEC3', componentType, normalized, count: 0 },
    { type: 'SCALAR', componentType: Accessor.ComponentType.UNSIGNED_INT, count: 0 },
  ];
  const extensions = { [DRACO]: { bufferView: 0, attributes: { POSITION: attribute } } };
  const meshes = [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, extensions }] }];
  try {
    const [positions, indices] = await decode(io, { accessors, meshes, extensionsUsed: [DRACO] }, [view]);
    return { positions, indices };
  } catch (error) {
    // A decoder that has trapped cannot be trusted with the next file.
    decoder = undefined;
    throw errorAt('the Draco data is damaged', error);
  }
}
