import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';

export const bytesOf = (text) => new TextEncoder().encode(text);

/** Each triangle as three [x, y, z]. */
export function trianglesOf({ positions, indices }) {
  const corner = (i) => Array.from(positions.subarray(3 * indices[i], 3 * indices[i] + 3), (value) => value + 0);
  return Array.from({ length: indices.length / 3 }, (_, t) => [corner(3 * t), corner(3 * t + 1), corner(3 * t + 2)]);
}

/** Each triangle's normal, as long as its area. */
export function normalsOf(mesh) {
  return trianglesOf(mesh).map(([a, b, c]) =>
    [0, 1, 2].map((axis) => {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      return ((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])) / 2 + 0;
    }),
  );
}

export const areaOf = (mesh) => normalsOf(mesh).reduce((sum, normal) => sum + Math.hypot(...normal), 0);

/** A right triangle in the XY plane that faces +Z, as one list of coordinates. */
export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

const COMPONENT_TYPES = {
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};

/**
 * glTF JSON with an embedded buffer, view and accessor for each of `arrays`, given as [typed array, type, other fields].
 * By default one node shows one mesh, whose positions are accessor 0.
 */
export function gltfOf(fields = {}, arrays = [[new Float32Array(TRIANGLE), 'VEC3']]) {
  const uriOf = (array) => `data:application/octet-stream;base64,${Buffer.from(array.buffer).toString('base64')}`;
  return {
    asset: { version: '2.0' },
    buffers: arrays.map(([array]) => ({ uri: uriOf(array), byteLength: array.byteLength })),
    bufferViews: arrays.map(([array], buffer) => ({ buffer, byteLength: array.byteLength })),
    accessors: arrays.map(([array, type, others], bufferView) => ({
      bufferView,
      type,
      componentType: COMPONENT_TYPES[array.constructor.name],
      count: array.length / (Number(type[3]) || 1),
      ...others,
    })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ name: 'Floor', mesh: 0 }],
    ...fields,
  };
}

/** The triangle as a .gltf that refers to a file, and that file. */
export function gltfWithBin(uri) {
  const gltf = JSON.stringify(gltfOf({ buffers: [{ uri, byteLength: 36 }] }));
  return { gltf, bin: new Uint8Array(new Float32Array(TRIANGLE).buffer) };
}

/** A GLB of a 2 m by 3 m floor, as glTF-Transform writes it: plain, 'draco' or 'meshopt'. */
export async function floorGlb(compression = 'none') {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (array, type) => document.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor(new Float32Array([0, 0, 0, 0, 0, 3, 2, 0, 3, 2, 0, 0]), 'VEC3'))
    .setAttribute('NORMAL', accessor(new Float32Array([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0]), 'VEC3'))
    .setIndices(accessor(new Uint16Array([0, 1, 2, 0, 2, 3]), 'SCALAR'));
  document.createScene().addChild(document.createNode('Floor').setMesh(document.createMesh().addPrimitive(primitive)));

  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression]);
  if (compression === 'draco') {
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  } else if (compression === 'meshopt') {
    document.createExtension(EXTMeshoptCompression).setRequired(true);
    await MeshoptEncoder.ready;
    io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  }
  return io.writeBinary(document);
}
