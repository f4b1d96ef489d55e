import { BRANCH, createNodes, ITEM, MAX_DEPTH, MAX_X, MAX_Z, MIN_X, NODE, SKIP, type Tree } from './tree.js';

/** From this depth on a range is just halved, which ends any run of lopsided splits before MAX_DEPTH. */
const HALVING_DEPTH = MAX_DEPTH - 32;

/** Most cuts are chosen from this many leaves. At every so many levels all count, so that no lone giant is missed. */
const SAMPLES = 16;
const FULL_LOOK = 4;

/** Where to cut a range of leaves: those whose `side` (MIN_X to MAX_Z) is below `at` go first. */
class Cut {
  side = 0;
  at = 0;
  spread = 0;
}
const cut = new Cut();

/**
 * Builds a tree over the first `count` of `leaves`, and reorders them. A box counts as a point in six dimensions, and
 * each range is cut in the middle of the one in which it spreads most. That parts large triangles from small ones
 * early, which cutting by centres does not, and it needs no cost function.
 */
export function buildTree(leaves: Tree, count: number): Tree {
  const tree = createNodes(Math.max(0, 2 * count - 1));
  if (count > 0) buildNode(tree, 0, leaves, 0, count * NODE, 0);
  return tree;
}

function buildNode(tree: Tree, node: number, leaves: Tree, first: number, end: number, depth: number): void {
  const { boxes, links } = tree;
  if (end - first === NODE) {
    for (let word = 0; word < NODE; word++) links[node + word] = leaves.links[first + word];
    links[node + SKIP] = node + NODE;
    return;
  }
  let middle = first;
  if (depth < HALVING_DEPTH && end - first > 2 * NODE) {
    const sampleEvery = depth % FULL_LOOK === 0 ? 1 : 1 + (((end - first) / (NODE * SAMPLES)) | 0);
    chooseCut(leaves.boxes, first, end, NODE * sampleEvery);
    middle = partition(leaves, first, end);
  }
  if (middle === first || middle === end) middle = first + NODE * ((end - first) >> 4);
  links[node + ITEM] = BRANCH;
  links[node + SKIP] = node + 2 * (end - first) - NODE;
  const left = node + NODE;
  const right = node + 2 * (middle - first);
  buildNode(tree, left, leaves, first, middle, depth + 1);
  buildNode(tree, right, leaves, middle, end, depth + 1);
  fitBranch(boxes, node, left, right);
}

/** Puts a node's box round those of its two children. */
export function fitBranch(boxes: Float32Array, node: number, left: number, right: number): void {
  for (let axis = 0; axis < 3; axis++) {
    boxes[node + MIN_X + axis] = Math.min(boxes[left + MIN_X + axis], boxes[right + MIN_X + axis]);
    boxes[node + MAX_X + axis] = Math.max(boxes[left + MAX_X + axis], boxes[right + MAX_X + axis]);
  }
}

/** Looks at one leaf in every `step` words. */
function chooseCut(leaves: Float32Array, first: number, end: number, step: number): void {
  cut.spread = -1;
  for (let side = MIN_X; side <= MAX_Z; side++) {
    let least = leaves[first + side];
    let greatest = least;
    for (let at = first + step + side; at < end; at += step) {
      least = Math.min(least, leaves[at]);
      greatest = Math.max(greatest, leaves[at]);
    }
    if (greatest - least <= cut.spread) continue;
    cut.side = side;
    cut.at = (least + greatest) / 2;
    cut.spread = greatest - least;
  }
}

/** Moves the leaves below the cut to the front. Returns where the others start. */
function partition({ boxes, links }: Tree, first: number, end: number): number {
  const { side, at } = cut;
  let front = first;
  let back = end - NODE;
  for (;;) {
    while (front <= back && boxes[front + side] < at) front += NODE;
    while (front <= back && boxes[back + side] >= at) back -= NODE;
    if (front > back) return front;
    for (let word = 0; word < NODE; word++) {
      const held = links[front + word];
      links[front + word] = links[back + word];
      links[back + word] = held;
    }
    front += NODE;
    back -= NODE;
  }
}
