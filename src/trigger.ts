import { addComponents } from 'bitecs';
import { ALL_LAYERS } from '../components/collider.js';
import { checkBits, checkFinite, refuse } from '../levels/check.js';
import { extras } from '../systems/order.js';
import { listRoster } from '../systems/state/roster.js';
import { triggerSystem } from '../systems/trigger.js';
import { isParted, type TriggerEvents, triggersOf } from '../systems/triggers/state.js';
import { endTrails } from '../systems/triggers/trail.js';
import type { CharacterWorld } from '../systems/world.js';
import { charactersOf, checkEntity, checkPoint } from './checks.js';
import { checkSize } from './sizes.js';
import { place } from './teleport.js';

/** Give `radius` for a sphere, or `width`, `height` and `depth` for a box. Both make a box with round edges. */
export interface TriggerOptions {
  /** Metres: its centre. The default is the origin. A trigger on a character or a solid shares that `Position`. */
  x?: number;
  y?: number;
  z?: number;
  /** Metres. */
  radius?: number;
  /** Metres along its own X, Y and Z. One may be 0, for a finishing line. */
  width?: number;
  height?: number;
  depth?: number;
  /** Radians, right-handed about +Y. */
  yaw?: number;
  /** The bits that say which characters it notices. The default is all. */
  mask?: number;
}

/**
 * Makes an entity a trigger volume, and returns its id. It moves when the game writes its `Position` or `Trigger.yaw`.
 * bitECS's `removeEntity` is all that removal takes.
 */
export function addTrigger(world: CharacterWorld, eid: number, options: TriggerOptions): number {
  checkEntity('addTrigger', world, eid);
  const { characters } = world;
  const { Position, PreviousPosition, Trigger } = characters;
  const { colliders, solidRoster } = characters.internal;
  const triggers = triggersOf(characters.internal);
  const isCarried = colliders.has[eid] === 1 || solidRoster.has[eid] === 1;
  checkShape(options);
  const { x = 0, y = 0, z = 0, radius = 0, width = 0, height = 0, depth = 0, yaw = 0, mask = ALL_LAYERS } = options;
  const given = options.x ?? options.y ?? options.z;
  if (isCarried && given !== undefined) refuse('addTrigger: x, y and z', 'left out for a character or a solid', given);
  checkPoint('addTrigger', x, y, z);
  checkFinite('addTrigger: yaw', yaw);
  checkBits('addTrigger: mask', mask);

  // Nobody has been watched while there was no trigger.
  if (!triggers.roster.has.includes(1)) endTrails(characters, listRoster(colliders));
  if (!isCarried) place(characters, eid, x, y, z);
  else if (!colliders.has[eid]) triggers.trail.x[eid] = Number.NaN;
  Trigger.width[eid] = width;
  Trigger.height[eid] = height;
  Trigger.depth[eid] = depth;
  Trigger.radius[eid] = radius;
  Trigger.yaw[eid] = yaw;
  Trigger.mask[eid] = mask;
  extras.trigger = triggerSystem;
  addComponents(world, eid, [Position, PreviousPosition, Trigger]);
  return eid;
}

function checkShape(options: TriggerOptions): void {
  const isBox = (options?.width ?? options?.height ?? options?.depth) !== undefined;
  if (isBox) for (const side of ['width', 'height', 'depth'] as const) checkSize(`addTrigger: ${side}`, options[side]);
  if (options?.radius !== undefined) checkSize('addTrigger: radius', options.radius);
  else if (!isBox) refuse('addTrigger: without a box, radius', 'given', undefined);
}

/** The entries and exits of the last tick. It is the same object for the life of the world. */
export function triggerEvents(world: CharacterWorld): TriggerEvents {
  return triggersOf(charactersOf('triggerEvents', world).internal).events;
}

/** Whether the last tick left a character in a trigger. False once either has been removed. */
export function isInTrigger(world: CharacterWorld, eid: number, trigger: number): boolean {
  const triggers = triggersOf(charactersOf('isInTrigger', world).internal);
  const { ids, count } = triggers.inside;
  for (let first = 0, end = count >> 1; first < end; ) {
    const middle = (first + end) >> 1;
    const order = ids[2 * middle] === eid ? ids[2 * middle + 1] - trigger : ids[2 * middle] - eid;
    if (order === 0) return !isParted(triggers, eid, trigger);
    if (order < 0) first = middle + 1;
    else end = middle;
  }
  return false;
}
