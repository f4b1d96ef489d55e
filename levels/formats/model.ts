import type { Matrix } from './matrix.js';
import type { LoadOptions, MeshMaterial, MeshNode } from './types.js';

/** Triangles of one material, in the file's units. Shapes may share `positions` and use only some of them. */
export interface Shape {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
  material: MeshMaterial;
}

/** A node that `separate` picked, with its transform in the file's world. */
export interface Part {
  node: MeshNode;
  matrix: Matrix;
}

/** A node that is loaded, and the part that its triangles go to: none for the main mesh. */
export interface Branch {
  node: MeshNode;
  part: Part | undefined;
}

/** What every format's reader returns a list of: shapes that stand in the file's world `copies` times. */
export interface Placement {
  /** Names the node in an error. */
  label: string;
  part: Part | undefined;
  shapes: Shape[];
  copies: number;
  matrixOf(copy: number): Matrix;
}

/** Asks the user's options what becomes of a node. Returns nothing if it is left out. */
export function enterNode(
  parent: Branch | undefined,
  { name, extras }: Omit<MeshNode, 'parent'>,
  matrix: Matrix,
  { include, separate }: LoadOptions,
): Branch | undefined {
  const node = { name, extras, parent: parent?.node };
  if (include && !include(node)) return undefined;
  return { node, part: separate?.(node) ? { node, matrix } : parent?.part };
}
