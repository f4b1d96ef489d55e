import type { Mesh, Vector } from '../mesh.js';

/**
 * A path (Node), a URL, a `File` or `Blob`, the file's bytes, or several `File`s: one model with the .bin files that
 * it needs, as a drop or an `<input multiple>` gives them.
 */
export type MeshSource = string | URL | Blob | ArrayBuffer | ArrayBufferView | readonly File[] | FileList;

/** A glTF node, or an OBJ object (`o`) or group (`g`). */
export interface MeshNode {
  /** Empty if the file gives none. */
  name: string;
  parent: MeshNode | undefined;
  /** glTF `extras`, where Blender puts custom properties. Empty in an OBJ. */
  extras: Record<string, unknown>;
}

/** A glTF material, or what an OBJ's `usemtl` names. */
export interface MeshMaterial {
  /** Empty for triangles that have no material. A glTF material with no name is called `material 0`, and so on. */
  name: string;
  /** glTF `extras`, where Blender puts custom properties. Empty in an OBJ. */
  extras: Record<string, unknown>;
}

/** How `loadMesh` turns a file into triangles. */
export interface LoadOptions {
  /** Metres per unit of the file: 0.01 for centimetres. Default 1. */
  scale?: number;
  /** The axis that points up in the file. With `'z'`, (x, y, z) becomes (x, z, -y). Default `'y'`. */
  up?: 'y' | 'z';
  /** Return false to leave out a node and everything below it. */
  include?: (node: MeshNode) => boolean;
  /** Return true to get a node and everything below it in `parts`, and not in the main mesh. */
  separate?: (node: MeshNode) => boolean;
  /** The surface, 0 to 65,535, of a material's triangles. By default materials are numbered in order of first use. */
  surface?: (material: MeshMaterial) => number;
  /** Called with the share of the work that is done, rising from 0 to 1, at most once for each hundredth. */
  onProgress?: (fraction: number) => void;
}

/** A mesh in typed arrays, which `createLevel` takes and a worker can transfer. */
export interface TypedMesh extends Mesh {
  positions: Float64Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
  surfaces: Uint16Array<ArrayBuffer>;
}

/** A node that `separate` picked: a door, a lift. Its positions are metres from `origin`, along the world's axes. */
export interface MeshPart extends TypedMesh {
  name: string;
  extras: Record<string, unknown>;
  /** Where the node's own origin (a door's hinge) is in the level, in metres. Zero in an OBJ, which has no origins. */
  origin: Vector;
}

/** A file's triangles in metres, Y up. */
export interface LoadedMesh extends TypedMesh {
  /** The material's name for each surface number, here and in `parts`. Of materials that share a number, the first. */
  surfaceNames: string[];
  /** The nodes that `separate` picked and that hold triangles, in the file's order. */
  parts: MeshPart[];
}
