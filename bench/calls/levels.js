// Building and loading levels. Times are in milliseconds.
import { Document, NodeIO } from '@gltf-transform/core';
import { loadMesh } from '../../dist/formats.js';
import { median, timeFor } from '../numbers.js';
import { createLevel } from '../product.js';
import { weigh } from './memory.js';

/** The mesh as that many meshes, each with its share of the triangles and only their vertices. */
function split({ positions, indices }, pieces) {
  const corners = 3 * Math.ceil(indices.length / 3 / pieces);
  return Array.from({ length: pieces }, (_, piece) => {
    const share = indices.subarray(piece * corners, (piece + 1) * corners);
    const first = share.reduce((least, index) => Math.min(least, index));
    const last = share.reduce((most, index) => Math.max(most, index));
    return { positions: positions.subarray(3 * first, 3 * last + 3), indices: share.map((index) => index - first) };
  });
}

/** Warms up on the `small` mesh, then builds `mesh` for a second, or once. It is cut in `pieces` if the peer needs that. */
export async function build({ peer, small, mesh }) {
  const adapter = await import(`../peers/${peer}.js`);
  // three-mesh-bvh's default tree is its quickest to build.
  const { buildLevel, buildTree = buildLevel, freeLevel, MOST_TRIANGLES } = adapter;
  const pieces = MOST_TRIANGLES ? Math.ceil(mesh.indices.length / 3 / MOST_TRIANGLES) : 1;
  const buildAll = (meshes) => () => {
    for (const each of meshes) {
      const level = buildTree(each);
      freeLevel?.(level);
    }
  };
  timeFor(1, buildAll([small]));
  return { milliseconds: median(timeFor(1, buildAll(split(mesh, pieces)))), pieces };
}

export const weighLevel = (mesh) => weigh(() => createLevel(mesh)).bytes;

function writeObj({ positions, indices }) {
  const lines = [];
  for (let at = 0; at < positions.length; at += 3)
    lines.push(`v ${positions[at].toFixed(6)} ${positions[at + 1].toFixed(6)} ${positions[at + 2].toFixed(6)}`);
  for (let at = 0; at < indices.length; at += 3)
    lines.push(`f ${indices[at] + 1} ${indices[at + 1] + 1} ${indices[at + 2] + 1}`);
  return new TextEncoder().encode(lines.join('\n'));
}

function writeGlb({ positions, indices }) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document.createPrimitive();
  primitive.setAttribute('POSITION', accessor('VEC3', positions)).setIndices(accessor('SCALAR', indices));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return new NodeIO().writeBinary(document);
}

export async function load({ format, mesh }) {
  const bytes = await { OBJ: writeObj, GLB: writeGlb }[format](mesh);
  const times = [];
  for (let round = 0; round < 5; round++) {
    globalThis.gc();
    const start = performance.now();
    await loadMesh(bytes);
    times.push(performance.now() - start);
  }
  return { milliseconds: median(times), bytes: bytes.length };
}
