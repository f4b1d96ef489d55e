import { BufferUtils, type Document, type GLTF, type JSONDocument, WebIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
// As a data URL: the one form that reaches Node, workers and every bundler with no file to copy or serve.
import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
// @ts-expect-error The package has no types.
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { errorAt } from '../errors.js';
import { DRACO } from './json.js';

let decoder: Promise<unknown> | undefined;

/** Reads a document, and decodes these Draco primitives into its accessors. */
export async function readWithDraco(
  { json, resources }: JSONDocument,
  primitives: GLTF.IMeshPrimitive[],
): Promise<Document> {
  decoder ??= createDecoder({ wasmBinary: BufferUtils.createBufferFromDataURI(wasm) });
  const io = new WebIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.decoder': await decoder });
  try {
    return await io.readJSON({ json: { ...json, meshes: [{ primitives }], extensionsUsed: [DRACO] }, resources });
  } catch (error) {
    // A decoder that has trapped cannot be trusted with the next file.
    decoder = undefined;
    throw errorAt('the Draco data is damaged', error);
  }
}
