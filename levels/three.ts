import { type BuiltMesh, merge } from './builder.js';
import { checkInteger, refuse } from './check.js';
import { MAX_TRIANGLES, type Mesh, type Vector } from './mesh.js';

// Only the parts of three.js that are used here are described, so that the package does not depend on it.

/** A three.js `Object3D`, such as a scene, a group or a mesh. */
export interface ThreeRoot<Part> {
  traverse(visit: (part: Part) => void): void;
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

/** What `meshFromThree` takes. */
export interface ThreeOptions<Part> {
  /** Whether a mesh is solid. By default all are, even invisible ones. */
  include?: (mesh: Part) => boolean;
  /** The surface of a mesh's triangles, 0 to 65,535. The default is 0. */
  surface?: (mesh: Part) => number;
}

interface ThreeMatrix {
  clone(): ThreeMatrix;
  premultiply(outer: ThreeMatrix): ThreeMatrix;
}

interface ThreeVector extends Vector {
  clone(): ThreeVector;
  applyMatrix4(matrix: ThreeMatrix): ThreeVector;
}

interface ThreeMesh {
  name: string;
  isMesh?: boolean;
  isBatchedMesh?: boolean;
  isInstancedMesh?: boolean;
  count: number;
  position: ThreeVector;
  matrixWorld: ThreeMatrix;
  geometry: {
    attributes: { position?: { count: number } };
    index: { count: number; getX(corner: number): number } | null;
    drawRange: { start: number; count: number };
  };
  getVertexPosition(vertex: number, out: ThreeVector): ThreeVector;
  getMatrixAt(instance: number, out: ThreeMatrix): void;
}

/**
 * The triangles of a three.js object and of all below it, instances too, in world space, for `createLevel`. One unit
 * is a metre. For a solid's shape, call it while the object is still at the origin.
 */
export function meshFromThree<Part>(root: ThreeRoot<Part>, options: ThreeOptions<Part> = {}): BuiltMesh {
  const { include = () => true, surface = () => 0 } = options;
  if (typeof root?.updateWorldMatrix !== 'function') refuse('meshFromThree: root', 'a three.js Object3D', root);
  if (typeof include !== 'function') refuse('meshFromThree: include', 'a function', include);
  if (typeof surface !== 'function') refuse('meshFromThree: surface', 'a function', surface);
  root.updateWorldMatrix(true, true);
  const parts: Mesh[] = [];
  let triangles = 0;
  root.traverse((part) => {
    const mesh = part as ThreeMesh;
    if (!(mesh.isMesh && include(part))) return;
    const name = `meshFromThree: mesh ${JSON.stringify(mesh.name)}`;
    if (mesh.isBatchedMesh) throw new RangeError(`${name} is a BatchedMesh: leave it out with include`);
    const kind = surface(part);
    checkInteger(`${name}: surface`, kind, 0, 0xffff);
    const indices = listCorners(mesh);
    if (indices.length === 0) return;
    const surfaces = new Uint16Array(indices.length / 3).fill(kind);
    const copies = mesh.isInstancedMesh ? mesh.count : 1;
    triangles += copies * surfaces.length;
    checkInteger('meshFromThree: the triangle count', triangles, 0, MAX_TRIANGLES);
    for (let copy = 0; copy < copies; copy++) parts.push({ positions: placeVertices(mesh, copy), indices, surfaces });
  });
  return merge(parts);
}

const countVertices = (mesh: ThreeMesh): number => mesh.geometry.attributes.position?.count ?? 0;

/** The corners of the whole triangles that three.js draws. */
function listCorners(mesh: ThreeMesh): Uint32Array {
  const { index, drawRange } = mesh.geometry;
  const drawn = Math.max(0, Math.min(drawRange.count, (index?.count ?? countVertices(mesh)) - drawRange.start));
  return new Uint32Array(drawn - (drawn % 3)).map((_, k) => index?.getX(drawRange.start + k) ?? drawRange.start + k);
}

function placeVertices(mesh: ThreeMesh, instance: number): Float64Array {
  const matrix = mesh.matrixWorld.clone();
  if (mesh.isInstancedMesh) {
    mesh.getMatrixAt(instance, matrix);
    matrix.premultiply(mesh.matrixWorld);
  }
  const point = mesh.position.clone();
  const positions = new Float64Array(3 * countVertices(mesh));
  for (let at = 0; at < positions.length; at += 3) {
    mesh.getVertexPosition(at / 3, point).applyMatrix4(matrix);
    positions[at] = point.x;
    positions[at + 1] = point.y;
    positions[at + 2] = point.z;
  }
  return positions;
}
