import { Box } from '../../levels/box.js';
import { buildTree } from '../../levels/buildTree.js';
import { BRANCH, createNodes, ITEM, MAX_X, MIN_X, MIN_Y, MIN_Z, NODE, SKIP, setSpan } from '../../levels/tree.js';
import { boundVolume, turnVolume, Volume } from '../../levels/volume.js';
import { LARGEST_VALUE, reportInvalid } from '../state/validity.js';
import type { Characters } from '../world.js';
import { triggersOf } from './state.js';

/** The tree is built again once moving triggers have stretched its boxes by this factor. */
const MOST_STRETCH = 2;

const box = new Box();

/** Reads the triggers into `volumes`, and fits the tree round the ways that they went this tick. */
export function fitTriggerTree(characters: Characters, listed: Int32Array): void {
  const triggers = triggersOf(characters.internal);
  const { volumes } = triggers;
  const isSameCount = volumes.length === listed.length;
  while (volumes.length < listed.length) volumes.push(new Volume());
  if (volumes.length > listed.length) volumes.length = listed.length;
  for (let item = 0; item < listed.length; item++) readVolume(characters, listed[item], volumes[item]);
  if (isSameCount && refit(characters, listed) <= MOST_STRETCH * triggers.builtSize) return;

  const leaves = createNodes(listed.length);
  for (let item = 0; item < listed.length; item++) {
    leaves.links[item * NODE + ITEM] = item;
    fitLeaf(characters, leaves.boxes, item * NODE, listed[item], volumes[item]);
  }
  triggers.tree = buildTree(leaves, listed.length);
  triggers.builtSize = refit(characters, listed);
}

function readVolume(characters: Characters, trigger: number, volume: Volume): void {
  const { Position, Trigger } = characters;
  const yaw = Trigger.yaw[trigger];
  volume.x = Position.x[trigger];
  volume.y = Position.y[trigger];
  volume.z = Position.z[trigger];
  volume.yaw = yaw;
  turnVolume(volume);
  volume.halfX = Trigger.width[trigger] / 2;
  volume.halfY = Trigger.height[trigger] / 2;
  volume.halfZ = Trigger.depth[trigger] / 2;
  volume.radius = Trigger.radius[trigger];
  const { x, y, z, halfX, halfY, halfZ, radius } = volume;
  const total = Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(yaw) + halfX + halfY + halfZ + radius;
  if (total < LARGEST_VALUE && Math.min(halfX, halfY, halfZ, radius) >= 0) return;
  const values = [x, y, z, 2 * halfX, 2 * halfY, 2 * halfZ, radius, yaw].join(', ');
  reportInvalid(
    characters,
    trigger,
    `a trigger's Position, size and yaw must be finite, and no size below 0, got ${values}`,
  );
  // Nothing touches it now.
  volume.x = Number.NaN;
}

/** Returns the summed sides of all boxes. Children come after their parent, so this goes backward. */
function refit(characters: Characters, listed: Int32Array): number {
  const { tree, volumes } = triggersOf(characters.internal);
  const { boxes, links } = tree;
  let size = 0;
  for (let node = links.length - NODE; node >= 0; node -= NODE) {
    const item = links[node + ITEM];
    if (item !== BRANCH) fitLeaf(characters, boxes, node, listed[item], volumes[item]);
    for (let axis = 0; axis < 3; axis++) {
      const min = node + MIN_X + axis;
      const max = node + MAX_X + axis;
      if (item === BRANCH) {
        const second = links[node + NODE + SKIP] - node;
        boxes[min] = Math.min(boxes[min + NODE], boxes[min + second]);
        boxes[max] = Math.max(boxes[max + NODE], boxes[max + second]);
      }
      size += boxes[max] - boxes[min];
    }
  }
  return size;
}

function fitLeaf({ internal }: Characters, boxes: Float32Array, leaf: number, trigger: number, volume: Volume): void {
  const { trail } = triggersOf(internal);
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
