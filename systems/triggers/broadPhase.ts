import { Box } from '../../levels/box.js';
import { buildTree, fitBranch } from '../../levels/buildTree.js';
import { BRANCH, createNodes, ITEM, MAX_X, MIN_X, NODE, SKIP, writeBox } from '../../levels/tree.js';
import { boundVolume, type Volume } from '../../levels/volume.js';
import type { Triggers } from './state.js';

/** The tree is built again once moving triggers have stretched or shrunk its boxes by this factor... */
const MOST_STRETCH = 2;
/** ...or it has this many nodes for each trigger, which is when half its leaves are of removed ones. */
const MOST_NODES_EACH = 4;

const box = new Box();

/** Fits the tree round the ways that the triggers went this tick. */
export function fitTriggerTree(triggers: Triggers, listed: Int32Array): void {
  if (!triggers.lacksLeaves && triggers.tree.links.length <= MOST_NODES_EACH * NODE * listed.length) {
    refit(triggers);
    const { size, builtSize } = triggers;
    if (size <= MOST_STRETCH * builtSize && builtSize <= MOST_STRETCH * size) return;
  }
  rebuild(triggers, listed);
  refit(triggers);
  triggers.builtSize = triggers.size;
}

/** Sorts the triggers by where they are, and not by their ways, which last for one tick. */
function rebuild(triggers: Triggers, listed: Int32Array): void {
  forgetUnlisted(triggers, listed);
  const leaves = createNodes(listed.length);
  for (let index = 0; index < listed.length; index++) {
    leaves.links[index * NODE + ITEM] = listed[index];
    boundTrigger(triggers.volumes[listed[index]] as Volume);
    writeBox(leaves.boxes, index * NODE, box);
  }
  triggers.tree = buildTree(leaves, listed.length);
  triggers.lacksLeaves = false;
  const { boxes } = triggers.tree;
  triggers.size = 0;
  for (let node = 0; node < boxes.length; node += NODE) triggers.size += sumSides(boxes, node);
}

/** One that comes back then has no volume, which says that it has no leaf. */
function forgetUnlisted({ roster, volumes }: Triggers, listed: Int32Array): void {
  for (let eid = 0, index = 0; eid < roster.top; eid++) {
    if (listed[index] === eid) index++;
    else volumes[eid] = undefined;
  }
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
    else fitLeaf(triggers, node, trigger);
    triggers.size += sumSides(boxes, node);
  }
}

function sumSides(boxes: Float32Array, node: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += boxes[node + MAX_X + axis] - boxes[node + MIN_X + axis];
  return sum;
}

/** A leaf that takes in a way stays stale, so that it shrinks when its trigger stops. */
function fitLeaf({ roster, volumes, trail, isLeafStale, tree }: Triggers, leaf: number, trigger: number): void {
  const volume = volumes[trigger] as Volume;
  const backX = trail.x[trigger] - volume.x;
  const backY = trail.y[trigger] - volume.y;
  const backZ = trail.z[trigger] - volume.z;
  const hasMoved = roster.has[trigger] === 1 && Math.abs(backX) + Math.abs(backY) + Math.abs(backZ) > 0;
  isLeafStale[trigger] = +hasMoved;
  boundTrigger(volume);
  if (hasMoved) {
    box.minX += Math.min(backX, 0);
    box.minY += Math.min(backY, 0);
    box.minZ += Math.min(backZ, 0);
    box.maxX += Math.max(backX, 0);
    box.maxY += Math.max(backY, 0);
    box.maxZ += Math.max(backZ, 0);
  }
  writeBox(tree.boxes, leaf, box);
}

/** Into `box`. A trigger with a bad value is a point. */
function boundTrigger(volume: Volume): void {
  if (Number.isNaN(volume.x)) box.minX = box.minY = box.minZ = box.maxX = box.maxY = box.maxZ = 0;
  else boundVolume(volume, box);
}
