import { type GLTF, MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { MAX_TRIANGLES } from '../../mesh.js';
import { errorAt, show } from '../errors.js';
import { checkLimit } from '../limits.js';
import { IDENTITY, type Matrix, multiply } from '../matrix.js';
import { type Branch, enterNode, type Part } from '../model.js';
import { once } from '../once.js';
import type { LoadOptions } from '../types.js';
import { countOf, extrasOf, INSTANCING, lookUp } from './json.js';
import { claimedTriangles } from './primitive.js';

/** The primitives of a mesh that have triangles, and how many they claim. */
export interface SceneMesh {
  primitives: GLTF.IMeshPrimitive[];
  triangles: number;
}

/** An included node that has triangles. */
export interface SceneNode {
  label: string;
  part: Part | undefined;
  matrix: Matrix;
  mesh: SceneMesh;
  copies: number;
  /** The accessors of its instances' transforms, if it has instances. */
  instances?: { TRANSLATION?: number; ROTATION?: number; SCALE?: number };
}

/**
 * Lists what the default scene holds from the JSON alone, so that too large a file is refused before any buffer is
 * read. Matrices are used as they stand: splitting them up, as glTF-Transform does, loses shear and zero scales.
 */
export function listScene(json: GLTF.IGLTF, options: LoadOptions): SceneNode[] {
  const listed: SceneNode[] = [];
  const meshes = new Map<number, SceneMesh>();
  const seen = new Set<number>();
  const stack: [index: number, parent: Branch | undefined, parentMatrix: Matrix][] = [];
  let triangles = 0;

  for (const root of rootsOf(json).toReversed()) stack.push([root, undefined, IDENTITY]);
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [index, parent, parentMatrix] = next;
    const node = lookUp(json.nodes, index, 'node');
    const name = String(node.name ?? '');
    const label = `node ${name ? show(name) : index}`;
    try {
      if (seen.has(index)) throw new Error('it has two parents, or is its own ancestor');
      seen.add(index);
      const matrix = multiply(parentMatrix, localMatrix(node));
      const branch = enterNode(parent, { name, extras: extrasOf(node) }, matrix, options);
      if (!branch) continue;
      for (const child of node.children?.toReversed() ?? []) stack.push([child, branch, matrix]);

      const meshIndex = node.mesh;
      if (meshIndex === undefined) continue;
      const mesh = once(meshes, meshIndex, () => listMesh(json, meshIndex));
      const { copies, instances } = listInstances(json, node);
      triangles += copies * mesh.triangles;
      checkLimit(triangles, MAX_TRIANGLES, 'triangles');
      if (copies * mesh.triangles > 0) listed.push({ label, part: branch.part, matrix, mesh, copies, instances });
    } catch (error) {
      throw errorAt(label, error);
    }
  }
  return listed;
}

/** Scales, then rotates by a quaternion, then translates. */
export function compose(translation: number[] = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]): Matrix {
  return MathUtils.compose(translation as vec3, rotation as vec4, scale as vec3, [...IDENTITY] as mat4);
}

function rootsOf(json: GLTF.IGLTF): number[] {
  if (json.scenes?.length) return lookUp(json.scenes, json.scene ?? 0, 'scene').nodes ?? [];
  const nodes = json.nodes ?? [];
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function localMatrix(node: GLTF.INode): Matrix {
  const numbers = (field: 'matrix' | 'translation' | 'rotation' | 'scale', length: number): number[] | undefined => {
    const value = node[field];
    if (value === undefined || (Array.isArray(value) && value.length === length && value.every(Number.isFinite))) {
      return value;
    }
    throw new Error(`${field} must be ${length} finite numbers, got ${show(value)}`);
  };
  return numbers('matrix', 16) ?? compose(numbers('translation', 3), numbers('rotation', 4), numbers('scale', 3));
}

function listMesh(json: GLTF.IGLTF, index: number): SceneMesh {
  const mesh: SceneMesh = { primitives: [], triangles: 0 };
  for (const primitive of lookUp(json.meshes, index, 'mesh').primitives ?? []) {
    const triangles = claimedTriangles(json, primitive);
    if (triangles > 0) mesh.primitives.push(primitive);
    mesh.triangles += triangles;
  }
  return mesh;
}

function listInstances(json: GLTF.IGLTF, node: GLTF.INode): Pick<SceneNode, 'copies' | 'instances'> {
  const extension = node.extensions?.[INSTANCING] as { attributes?: Record<string, number> } | undefined;
  const instances = extension?.attributes;
  const counts = Object.values(instances ?? {}).map((accessor) => countOf(json, accessor));
  if (new Set(counts).size > 1) throw new Error(`its instance attributes differ in length: ${show(counts)}`);
  return { copies: counts[0] ?? 1, instances };
}
