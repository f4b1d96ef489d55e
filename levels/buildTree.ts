import {
  BRANCH,
  createNodes,
  ITEM,
  MAX_DEPTH,
  MAX_X,
  MAX_Y,
  MAX_Z,
  MIN_X,
  MIN_Y,
  MIN_Z,
  NODE,
  SKIP,
  type Tree,
} from './tree.js';

/** From this depth on a range is just halved, which ends any run of lopsided splits before MAX_DEPTH. */
const HALVING_DEPTH = MAX_DEPTH - 32;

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
  const { links } = tree;
  if (end - first === NODE) {
    for (let word = 0; word < NODE; word++) links[node + word] = leaves.links[first + word];
    links[node + SKIP] = node + NODE;
    return;
  }
  measure(tree.boxes, node, leaves.boxes, first, end);
  let middle = depth < HALVING_DEPTH && end - first > 2 * NODE ? partition(leaves, first, end) : first;
  if (middle === first || middle === end) middle = first + NODE * ((end - first) >> 4);
  links[node + ITEM] = BRANCH;
  links[node + SKIP] = node + 2 * (end - first) - NODE;
  buildNode(tree, node + NODE, leaves, first, middle, depth + 1);
  buildNode(tree, node + 2 * (middle - first), leaves, middle, end, depth + 1);
}

/** Writes the box round a range of leaves to `node`, and chooses the cut. */
function measure(boxes: Float32Array, node: number, leaves: Float32Array, first: number, end: number): void {
  cut.spread = -1;
  measureAxis(boxes, node, leaves, first, end, MIN_X, MAX_X);
  measureAxis(boxes, node, leaves, first, end, MIN_Z, MAX_Z);
  measureAxis(boxes, node, leaves, first, end, MIN_Y, MAX_Y);
}

function measureAxis(
  boxes: Float32Array,
  node: number,
  leaves: Float32Array,
  first: number,
  end: number,
  minSide: number,
  maxSide: number,
): void {
  let leastMin = leaves[first + minSide];
  let leastMax = leaves[first + maxSide];
  let greatestMin = leastMin;
  let greatestMax = leastMax;
  for (let leaf = first + NODE; leaf < end; leaf += NODE) {
    const min = leaves[leaf + minSide];
    const max = leaves[leaf + maxSide];
    leastMin = Math.min(leastMin, min);
    greatestMin = Math.max(greatestMin, min);
    leastMax = Math.min(leastMax, max);
    greatestMax = Math.max(greatestMax, max);
  }
  boxes[node + minSide] = leastMin;
  boxes[node + maxSide] = greatestMax;
  offerCut(minSide, leastMin, greatestMin);
  offerCut(maxSide, leastMax, greatestMax);
}

function offerCut(side: number, least: number, greatest: number): void {
  if (greatest - least <= cut.spread) return;
  cut.side = side;
  cut.at = (least + greatest) / 2;
  cut.spread = greatest - least;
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
