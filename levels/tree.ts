import type { Box } from './box.js';

/**
 * A bounding volume hierarchy with one item per leaf, flattened in depth-first order. A node is named by its offset.
 * Its first child is the next node, and SKIP leads past its whole subtree, so a walk needs no stack.
 */
export interface Tree {
  /** Each node's box, rounded outward. */
  readonly boxes: Float32Array;
  /** Each node's SKIP and ITEM: a second view of the same bytes, so that a node fills half a cache line. */
  readonly links: Int32Array;
}

export const MIN_X = 0;
export const MIN_Y = 1;
export const MIN_Z = 2;
export const MAX_X = 3;
export const MAX_Y = 4;
export const MAX_Z = 5;
export const SKIP = 6;
/** What a leaf holds, or BRANCH. */
export const ITEM = 7;
/** Words per node. */
export const NODE = 8;
export const BRANCH = -1;

/** No tree is deeper, so a stack of this size serves any walk that wants one. */
export const MAX_DEPTH = 96;
/** Twice the relative rounding error of a Float32. */
const FLOAT32_SLACK = 2 ** -23;

/** The node that holds everything. */
export const ROOT = 0;

/** Where the nodes under `root` end. An empty tree has no nodes at all, not even that one. */
export function subtreeEnd(links: Int32Array, root: number): number {
  return links.length > 0 ? links[root + SKIP] : root;
}

/** Room for `count` nodes. A list of leaves for `buildTree` has this layout too. */
export function createNodes(count: number): Tree {
  const boxes = new Float32Array(count * NODE);
  return { boxes, links: new Int32Array(boxes.buffer) };
}

/** Writes one axis of a node's box, so that Float32 rounding can only make it larger. */
export function setSpan(boxes: Float32Array, at: number, min: number, max: number): void {
  boxes[at + MIN_X] = min - Math.abs(min) * FLOAT32_SLACK;
  boxes[at + MAX_X] = max + Math.abs(max) * FLOAT32_SLACK;
}

export function overlapsNode({ boxes }: Tree, node: number, box: Box): boolean {
  return (
    boxes[node + MIN_X] <= box.maxX &&
    boxes[node + MAX_X] >= box.minX &&
    boxes[node + MIN_Z] <= box.maxZ &&
    boxes[node + MAX_Z] >= box.minZ &&
    boxes[node + MIN_Y] <= box.maxY &&
    boxes[node + MAX_Y] >= box.minY
  );
}

export function readBox(boxes: Float32Array, node: number, box: Box): void {
  box.minX = boxes[node + MIN_X];
  box.minY = boxes[node + MIN_Y];
  box.minZ = boxes[node + MIN_Z];
  box.maxX = boxes[node + MAX_X];
  box.maxY = boxes[node + MAX_Y];
  box.maxZ = boxes[node + MAX_Z];
}

export function writeBox(boxes: Float32Array, node: number, box: Box): void {
  setSpan(boxes, node + MIN_X, box.minX, box.maxX);
  setSpan(boxes, node + MIN_Y, box.minY, box.maxY);
  setSpan(boxes, node + MIN_Z, box.minZ, box.maxZ);
}
