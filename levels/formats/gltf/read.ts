import type { GLTF } from '@gltf-transform/core';
import { MAX_TRIANGLES } from '../../mesh.js';
import { errorAt, show } from '../errors.js';
import { checkLimit, MAX_VERTICES } from '../limits.js';
import { multiply } from '../matrix.js';
import type { Placement, Shape } from '../model.js';
import { once } from '../once.js';
import type { ModelFile } from '../source.js';
import type { LoadOptions, MeshMaterial } from '../types.js';
import { readAccessor } from './accessors.js';
import { createViewReader, type ViewReader } from './buffers.js';
import { countOf, DRACO, extrasOf, lookUp, parseContainer } from './json.js';
import { listTriangles } from './primitive.js';
import { compose, listScene, type SceneMesh, type SceneNode } from './scene.js';

/** A file that is being read. What its nodes share is read once. */
interface Reader {
  json: GLTF.IGLTF;
  readView: ViewReader;
  accessors: Map<number, Promise<ArrayLike<number>>>;
  meshes: Map<SceneMesh, Promise<Shape[]>>;
  materials: Map<number | undefined, MeshMaterial>;
  /** Decoded so far. Vertices that no triangle uses, and Draco data, can be far more than the scene claims. */
  vertices: number;
  triangles: number;
}

interface DracoExtension {
  bufferView: number;
  attributes?: Record<string, number>;
}

/** Reads the default scene of a .gltf or .glb file. */
export async function readGltf(
  file: ModelFile,
  bytes: Uint8Array,
  options: LoadOptions,
  onProgress: (fraction: number) => void,
): Promise<Placement[]> {
  const gltf = parseContainer(bytes);
  const nodes = listScene(gltf.json, options);
  const reader: Reader = {
    json: gltf.json,
    readView: createViewReader(gltf, file),
    accessors: new Map(),
    meshes: new Map(),
    materials: new Map(),
    vertices: 0,
    triangles: 0,
  };
  const placements: Placement[] = [];
  for (const node of nodes) {
    const { label, part, mesh, copies } = node;
    try {
      const shapes = await once(reader.meshes, mesh, () => readShapes(reader, mesh));
      placements.push({ label, part, shapes, copies, matrixOf: await readInstances(reader, node) });
    } catch (error) {
      throw errorAt(label, error);
    }
    onProgress(placements.length / nodes.length);
  }
  return placements;
}

async function readShapes(reader: Reader, { primitives }: SceneMesh): Promise<Shape[]> {
  const shapes: Shape[] = [];
  for (const primitive of primitives) {
    const geometry = await readGeometry(reader, primitive);
    reader.triangles += geometry.indices.length / 3;
    checkLimit(reader.triangles, MAX_TRIANGLES, 'triangles');
    const material = once(reader.materials, primitive.material, () => readMaterial(reader.json, primitive.material));
    shapes.push({ ...geometry, material });
  }
  return shapes;
}

async function readGeometry(reader: Reader, primitive: GLTF.IMeshPrimitive): Promise<Omit<Shape, 'material'>> {
  const { POSITION } = primitive.attributes;
  const draco = primitive.extensions?.[DRACO] as DracoExtension | undefined;
  if (draco?.attributes?.POSITION !== undefined) {
    const view = await reader.readView(draco.bufferView);
    const accessor = lookUp(reader.json.accessors, POSITION, 'accessor');
    const { positions, indices } = await (await import('./draco.js')).readDraco(
      view,
      draco.attributes.POSITION,
      accessor,
    );
    countVertices(reader, positions.length / 3);
    return { positions, indices: listTriangles(indices, positions.length / 3) };
  }
  if (!reader.accessors.has(POSITION)) countVertices(reader, countOf(reader.json, POSITION));
  const positions = await readValues(reader, POSITION, 'VEC3');
  const indices = primitive.indices === undefined ? undefined : await readValues(reader, primitive.indices, 'SCALAR');
  return { positions, indices: listTriangles(indices, positions.length / 3, primitive.mode) };
}

function countVertices(reader: Reader, more: number): void {
  reader.vertices += more;
  checkLimit(reader.vertices, MAX_VERTICES, 'vertices');
}

function readValues({ json, readView, accessors }: Reader, index: number, type: string): Promise<ArrayLike<number>> {
  const accessor = lookUp(json.accessors, index, 'accessor');
  if (accessor.type !== type) throw new Error(`accessor ${index} must be ${type}, got ${show(accessor.type)}`);
  return once(accessors, index, () => readAccessor(json, readView, index));
}

function readMaterial(json: GLTF.IGLTF, index: number | undefined): MeshMaterial {
  if (index === undefined) return { name: '', extras: {} };
  const material = lookUp(json.materials, index, 'material');
  return { name: String(material.name || `material ${index}`), extras: extrasOf(material) };
}

async function readInstances(reader: Reader, { matrix, instances }: SceneNode): Promise<Placement['matrixOf']> {
  if (!instances) return () => matrix;
  const read = async (index: number | undefined, size: number): Promise<(copy: number) => number[] | undefined> => {
    if (index === undefined) return () => undefined;
    const values = await readValues(reader, index, `VEC${size}`);
    return (copy) => {
      const element: number[] = [];
      for (let i = 0; i < size; i++) element.push(values[size * copy + i]);
      return element;
    };
  };
  const translationOf = await read(instances.TRANSLATION, 3);
  const rotationOf = await read(instances.ROTATION, 4);
  const scaleOf = await read(instances.SCALE, 3);
  return (copy) => multiply(matrix, compose(translationOf(copy), rotationOf(copy), scaleOf(copy)));
}
