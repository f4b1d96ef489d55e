import type { GLTF } from '@gltf-transform/core';
import { errorAt } from '../errors.js';
import { type Matrix, multiply } from '../matrix.js';
import type { Placement, Shape } from '../model.js';
import { once } from '../once.js';
import type { ModelFile } from '../source.js';
import type { LoadOptions, MeshMaterial } from '../types.js';
import { addAccessor, addPrimitive, createExtract, decodeExtract, type Extract } from './accessors.js';
import { extrasOf, lookUp, parseGlb, parseGltf } from './json.js';
import { listTriangles } from './primitive.js';
import { compose, listScene, type SceneMesh, type SceneNode } from './scene.js';

const INSTANCE_ATTRIBUTES = [
  { name: 'TRANSLATION', type: 'VEC3', size: 3 },
  { name: 'ROTATION', type: 'VEC4', size: 4 },
  { name: 'SCALE', type: 'VEC3', size: 3 },
] as const;

/** A primitive, with its accessors as the extract numbers them. */
interface PendingShape {
  positions: number;
  indices?: number;
  mode?: number;
  material: MeshMaterial;
}

/** What is noted before the accessors are decoded, all in one go, and needed after. */
interface Pending {
  extract: Extract;
  materials: Map<number | undefined, MeshMaterial>;
  meshes: Map<SceneMesh, PendingShape[]>;
}

/** Reads the default scene of a .gltf or .glb file. */
export async function readGltf(
  bytes: Uint8Array,
  format: 'gltf' | 'glb',
  file: ModelFile,
  options: LoadOptions,
): Promise<Placement[]> {
  const gltf = format === 'glb' ? parseGlb(bytes) : parseGltf(bytes);
  const nodes = listScene(gltf.json, options);
  const pending: Pending = { extract: createExtract(gltf, file), materials: new Map(), meshes: new Map() };
  const noted = [];
  for (const node of nodes) {
    try {
      noted.push({ node, mesh: await noteMesh(pending, node.mesh), instances: await noteInstances(pending, node) });
    } catch (error) {
      throw errorAt(node.label, error);
    }
  }

  const arrays = await decodeExtract(pending.extract);
  const shapes = new Map<PendingShape[], Shape[]>();
  return noted.map(({ node: { label, part, matrix, copies }, mesh, instances }) => {
    try {
      return {
        label,
        part,
        shapes: once(shapes, mesh, () => mesh.map((shape) => finishShape(shape, arrays))),
        copies,
        matrixOf: (copy: number) => (instances ? multiply(matrix, instanceMatrix(instances, arrays, copy)) : matrix),
      };
    } catch (error) {
      throw errorAt(label, error);
    }
  });
}

async function noteMesh({ extract, materials, meshes }: Pending, mesh: SceneMesh): Promise<PendingShape[]> {
  const shapes = once(meshes, mesh, () => []);
  if (shapes.length > 0) return shapes;
  for (const primitive of mesh.primitives) {
    const material = once(materials, primitive.material, () => readMaterial(extract.source, primitive.material));
    shapes.push({ ...(await addPrimitive(extract, primitive)), mode: primitive.mode, material });
  }
  return shapes;
}

function readMaterial(json: GLTF.IGLTF, index: number | undefined): MeshMaterial {
  if (index === undefined) return { name: '', extras: {} };
  const material = lookUp(json.materials, index, 'material');
  return { name: String(material.name || `material ${index}`), extras: extrasOf(material) };
}

/** For each of `INSTANCE_ATTRIBUTES`, its accessor in the extract if the node has it. */
type Instances = (number | undefined)[];

async function noteInstances({ extract }: Pending, { instances }: SceneNode): Promise<Instances | undefined> {
  if (!instances) return undefined;
  const accessors: Instances = [];
  for (const { name, type } of INSTANCE_ATTRIBUTES) {
    const index = instances[name];
    accessors.push(index === undefined ? undefined : await addAccessor(extract, index, type));
  }
  return accessors;
}

function finishShape({ positions, indices, mode, material }: PendingShape, arrays: ArrayLike<number>[]): Shape {
  const corners = indices === undefined ? undefined : arrays[indices];
  return {
    positions: arrays[positions],
    indices: listTriangles(corners, arrays[positions].length / 3, mode),
    material,
  };
}

function instanceMatrix(instances: Instances, arrays: ArrayLike<number>[], copy: number): Matrix {
  const [translation, rotation, scale] = instances.map((accessor, attribute) => {
    if (accessor === undefined) return undefined;
    const { size } = INSTANCE_ATTRIBUTES[attribute];
    const element: number[] = [];
    for (let i = 0; i < size; i++) element.push(arrays[accessor][size * copy + i]);
    return element;
  });
  return compose(translation, rotation, scale);
}
