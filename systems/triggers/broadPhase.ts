import { Box } from '../../levels/box.js';
import { buildTree, fitBranch } from '../../levels/buildTree.js';
import { BRANCH, createNodes, ITEM, MAX_X, MIN_X, MIN_Y, MIN_Z, NODE, SKIP, setSpan } from '../../levels/tree.js';
import { boundVolume, type Volume } from '../../levels/volume.js';
import type { Triggers } from './state.js';

/** The tree is built again once moving triggers have stretched its boxes by this factor... */
const MOST_STRETCH = 2;
/** ...or it has this many nodes for each trigger, which is when half its leaves are of removed ones. */
const MOST_NODES_EACH = 4;

const box = new Box();

/** Fits the tree round the ways that the triggers went this tick. */
export function fitTriggerTree(triggers: Triggers, listed: Int32Array): void {
  if (!triggers.lacksLeaves && triggers.tree.links.length <= MOST_NODES_EACH * NODE * listed.length) {
    refit(triggers);
    if (triggers.size <= MOST_STRETCH * triggers.builtSize) return;
  }
  forgetRemoved(triggers);
  const leaves = createNodes(listed.length);
  for (let index = 0; index < listed.length; index++) {
    leaves.links[index * NODE + ITEM] = listed[index];
    fitLeaf(triggers, leaves.boxes, index * NODE, listed[index]);
  }
  triggers.tree = buildTree(leaves, listed.length);
  triggers.lacksLeaves = false;
  const { boxes } = triggers.tree;
  triggers.size = 0;
  for (let node = 0; node < boxes.length; node += NODE) triggers.size += sumSides(boxes, node);
  triggers.builtSize = triggers.size;
}

/** One that comes back then has no volume, which says that it has no leaf. */
function forgetRemoved({ roster, volumes }: Triggers): void {
  for (let eid = 0; eid < roster.top; eid++) if (!roster.has[eid]) volumes[eid] = undefined;
}

/** Fits the stale leaves and their ancestors. Children come after their parent, so this goes backward. */
function refit(triggers: Triggers): void {
  const { tree, isLeafStale } = triggers;
  const { boxes, links } = tree;
  let lastFitted = links.length;
  for (let node = links.length - NODE; node >= 0; node -= NODE) {
    const trigger = links[node + ITEM];
    if (trigger === BRANCH ? lastFitted >= links[node + SKIP] : !isLeafStale[trigger]) continue;
    lastFitted = node;
    triggers.size -= sumSides(boxes, node);
    if (trigger === BRANCH) fitBranch(boxes, node, node + NODE, links[node + NODE + SKIP]);
    else fitLeaf(triggers, boxes, node, trigger);
    triggers.size += sumSides(boxes, node);
  }
}

function sumSides(boxes: Float32Array, node: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += boxes[node + MAX_X + axis] - boxes[node + MIN_X + axis];
  return sum;
}

function fitLeaf({ volumes, trail, isLeafStale }: Triggers, boxes: Float32Array, leaf: number, trigger: number): void {
  const volume = volumes[trigger] as Volume;
  isLeafStale[trigger] = 0;
  const backX = trail.x[trigger] - volume.x;
  const backY = trail.y[trigger] - volume.y;
  const backZ = trail.z[trigger] - volume.z;
  if (Number.isNaN(volume.x + backX + backY + backZ)) {
    boxes.fill(0, leaf, leaf + SKIP);
    return;
  }
  boundVolume(volume, box);
  setSpan(boxes, leaf + MIN_X, box.minX + Math.min(backX, 0), box.maxX + Math.max(backX, 0));
  setSpan(boxes, leaf + MIN_Y, box.minY + Math.min(backY, 0), box.maxY + Math.max(backY, 0));
  setSpan(boxes, leaf + MIN_Z, box.minZ + Math.min(backZ, 0), box.maxZ + Math.max(backZ, 0));
}
