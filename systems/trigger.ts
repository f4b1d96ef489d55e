import { Mode } from '../components/collider.js';
import { Box } from '../levels/box.js';
import { Probe } from '../levels/probe.js';
import { BRANCH, ITEM, NODE, overlapsNode, SKIP } from '../levels/tree.js';
import { Touch, touchVolume, type Volume } from '../levels/volume.js';
import { readCapsule } from './state/capsule.js';
import { IdList, sortIds } from './state/idList.js';
import { listRoster } from './state/roster.js';
import { fitTriggerTree } from './triggers/broadPhase.js';
import { addEvent, partRemoved, pushPair, type Triggers, triggersOf } from './triggers/state.js';
import { endTrails, startTrails } from './triggers/trail.js';
import { readVolumes } from './triggers/volumes.js';
import type { Characters, CharacterWorld } from './world.js';

const probe = new Probe();
const box = new Box();
/** The triggers that the character in hand is in, and those that it only passed through. Both in id order. */
const within = new IdList();
const passed = new IdList();

/**
 * Finds who entered and left which trigger, along the straight way that each character went this tick.
 *
 * Reads `Position`, `Collider` and `Trigger`. Writes `triggerEvents`. Without it triggers notice nobody.
 */
export function triggerSystem<W extends CharacterWorld>(world: W): W {
  const { characters } = world;
  const { triggerRoster, colliders, only } = characters.internal;
  if (triggerRoster.top === 0) return world;
  const triggers = triggersOf(characters.internal);
  const { parted } = triggers;
  triggers.events.count = 0;
  partRemoved(triggers);
  for (let at = 0; at < parted.count; at += 2) addEvent(triggers, parted.ids[at], parted.ids[at + 1], 0);
  parted.count = 0;
  const listed = listRoster(triggers.roster);
  if (listed.length === 0) return world;

  const visitors = only ?? listRoster(colliders);
  startTrails(characters, visitors);
  startTrails(characters, listed);
  readVolumes(characters, listed);
  fitTriggerTree(triggers, listed);
  updatePairs(characters, visitors);
  endTrails(characters, visitors);
  endTrails(characters, listed);
  return world;
}

/** Merges the old pairs with the new finds. The pairs of those who sit this tick out stay as they are. */
function updatePairs(characters: Characters, visitors: Int32Array): void {
  const triggers = triggersOf(characters.internal);
  const { inside, spare } = triggers;
  const { ids, count } = inside;
  let at = 0;
  spare.count = 0;
  for (let index = 0; index < visitors.length; index++) {
    const eid = visitors[index];
    for (; at < count && ids[at] < eid; at += 2) pushPair(spare, ids[at], ids[at + 1]);
    const first = at;
    while (at < count && ids[at] === eid) at += 2;
    findTriggers(characters, eid);
    if (at > first || within.count + passed.count > 0) reportChanges(triggers, eid, first, at);
  }
  while (at < count) spare.push(ids[at++]);
  triggers.inside = spare;
  triggers.spare = inside;
}

/** Fills `within` and `passed`. The probe goes backward, from where the character is now. */
function findTriggers(characters: Characters, eid: number): void {
  const { Position, Collider, Trigger, internal } = characters;
  const { tree, volumes, trail, roster } = triggersOf(internal);
  const { links } = tree;
  within.count = passed.count = 0;
  if (Collider.mode[eid] === Mode.Disabled || !internal.colliders.has[eid]) return;
  readCapsule(characters, eid, probe);
  const { x, z, low, high, radius } = probe;
  const backX = trail.x[eid] - x;
  const backY = trail.y[eid] - Position.y[eid];
  const backZ = trail.z[eid] - z;
  box.minX = x + Math.min(backX, 0) - radius;
  box.maxX = x + Math.max(backX, 0) + radius;
  box.minY = low + Math.min(backY, 0) - radius;
  box.maxY = high + Math.max(backY, 0) + radius;
  box.minZ = z + Math.min(backZ, 0) - radius;
  box.maxZ = z + Math.max(backZ, 0) + radius;
  for (let node = 0; node < links.length; ) {
    const isNear = overlapsNode(tree, node, box);
    const trigger = links[node + ITEM];
    node = isNear ? node + NODE : links[node + SKIP];
    if (!isNear || trigger === BRANCH || !roster.has[trigger]) continue;
    if (trigger === eid || (Trigger.mask[trigger] & Collider.layer[eid]) === 0) continue;
    const volume = volumes[trigger] as Volume;
    probe.moveX = backX - (trail.x[trigger] - volume.x);
    probe.moveY = backY - (trail.y[trigger] - volume.y);
    probe.moveZ = backZ - (trail.z[trigger] - volume.z);
    const touch = touchVolume(volume, probe);
    if (touch !== Touch.Never) (touch === Touch.AtOnce ? within : passed).push(trigger);
  }
  sortIds(within);
  sortIds(passed);
}

/** Exits, then passages, then entries. The character's old pairs are those from `first` up to `end`. */
function reportChanges(triggers: Triggers, eid: number, first: number, end: number): void {
  const { ids } = triggers.inside;
  for (let at = first, index = 0; at < end; at += 2) {
    const trigger = ids[at + 1];
    while (index < within.count && within.ids[index] < trigger) index++;
    if (index === within.count || within.ids[index] !== trigger) addEvent(triggers, eid, trigger, 0);
  }
  reportEntries(triggers, eid, first, end, passed);
  reportEntries(triggers, eid, first, end, within);
  for (let index = 0; index < within.count; index++) pushPair(triggers.spare, eid, within.ids[index]);
}

function reportEntries(triggers: Triggers, eid: number, first: number, end: number, found: IdList): void {
  const { ids } = triggers.inside;
  for (let at = first, index = 0; index < found.count; index++) {
    const trigger = found.ids[index];
    while (at < end && ids[at + 1] < trigger) at += 2;
    if (at < end && ids[at + 1] === trigger) continue;
    addEvent(triggers, eid, trigger, 1);
    if (found === passed) addEvent(triggers, eid, trigger, 0);
  }
}
