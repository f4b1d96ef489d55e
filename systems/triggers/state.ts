import { observe, onRemove } from 'bitecs';
import { type VectorComponent, Vectors } from '../../components/vector.js';
import { createNodes, type Tree } from '../../levels/tree.js';
import type { Volume } from '../../levels/volume.js';
import { IdList } from '../state/idList.js';
import type { Internal } from '../state/internal.js';
import type { Roster } from '../state/roster.js';

/**
 * Who entered and left which trigger this tick, one row each.
 * Read the arrays from here after each tick: they are replaced by longer ones if a tick needs more rows.
 */
export interface TriggerEvents {
  count: number;
  /** The character. */
  entity: Uint32Array;
  trigger: Uint32Array;
  /** 1 for an entry, 0 for an exit. */
  entered: Uint8Array;
}

/** Which part an entity has stopped playing, as bits. */
enum Gone {
  Character = 1,
  Trigger = 2,
}

/** What the triggers remember beside their component. `saveCharacters` saves `trail`, `inside` and `parted`. */
export class Triggers {
  readonly roster: Roster;
  readonly events = createEvents(16);
  /** Where `triggerSystem` last saw each character and trigger. `x` is NaN if it has not. */
  readonly trail: VectorComponent<Float64Array>;
  /** Who is in what: pairs of a character and a trigger, in that order. The next tick's are written to `spare`. */
  inside = new IdList();
  spare = new IdList();
  /** The pairs that a removal has ended, and whose exit is still to be reported. */
  readonly parted = new IdList();
  /** `Gone` bits that `partRemoved` has yet to act on. */
  readonly gone: Uint8Array;
  hasGone = false;

  /** Each trigger's shape and place, by entity. */
  readonly volumes: (Volume | undefined)[];
  /** The broad phase. A leaf's item is a trigger, which may have been removed since. */
  tree: Tree = createNodes(0);
  /** What `readVolumes` has found that the tree does not show yet. */
  readonly isLeafStale: Uint8Array;
  lacksLeaves = false;
  /** Metres: the summed sides of the tree's boxes, now and when it was built. */
  size = 0;
  builtSize = 0;

  constructor({ world, triggerRoster }: Internal) {
    const { Collider, Trigger, capacity } = world.characters;
    this.roster = triggerRoster;
    this.trail = new Vectors(capacity);
    this.trail.x.fill(Number.NaN);
    this.gone = new Uint8Array(capacity);
    this.volumes = new Array(capacity).fill(undefined);
    this.isLeafStale = new Uint8Array(capacity);
    const forget = (eid: number, part: number): void => {
      this.trail.x[eid] = Number.NaN;
      if (this.inside.count === 0) return;
      this.gone[eid] |= part;
      this.hasGone = true;
    };
    observe(world, onRemove(Collider), (eid) => forget(eid, Gone.Character));
    observe(world, onRemove(Trigger), (eid) => forget(eid, Gone.Trigger));
  }

  /** Says that the entity's way through the triggers goes on from its place in `from`. */
  setTrail(eid: number, from: VectorComponent): void {
    this.trail.x[eid] = from.x[eid];
    this.trail.y[eid] = from.y[eid];
    this.trail.z[eid] = from.z[eid];
  }
}

/** Made when first needed, so a game without triggers ships none of this. */
export function triggersOf(internal: Internal): Triggers {
  internal.triggers ??= new Triggers(internal);
  return internal.triggers;
}

function createEvents(rows: number): TriggerEvents {
  return { count: 0, entity: new Uint32Array(rows), trigger: new Uint32Array(rows), entered: new Uint8Array(rows) };
}

export function addEvent({ events }: Triggers, eid: number, trigger: number, entered: number): void {
  const { count } = events;
  if (count === events.entity.length) {
    const longer = createEvents(2 * count);
    longer.entity.set(events.entity);
    longer.trigger.set(events.trigger);
    longer.entered.set(events.entered);
    Object.assign(events, longer);
  }
  events.entity[count] = eid;
  events.trigger[count] = trigger;
  events.entered[count] = entered;
  events.count = count + 1;
}

export function pushPair(pairs: IdList, eid: number, trigger: number): void {
  pairs.push(eid);
  pairs.push(trigger);
}

export function isParted({ gone }: Triggers, eid: number, trigger: number): boolean {
  return ((gone[eid] & Gone.Character) | (gone[trigger] & Gone.Trigger)) !== 0;
}

/** Moves the pairs that have lost a side from `inside` to `parted`, even if its id is in use again. */
export function partRemoved(triggers: Triggers): void {
  if (!triggers.hasGone) return;
  const { inside, parted } = triggers;
  const { ids, count } = inside;
  inside.count = 0;
  for (let at = 0; at < count; at += 2) {
    pushPair(isParted(triggers, ids[at], ids[at + 1]) ? parted : inside, ids[at], ids[at + 1]);
  }
  triggers.gone.fill(0);
  triggers.hasGone = false;
}
