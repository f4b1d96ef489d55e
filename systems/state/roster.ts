import { observe, onAdd, onRemove, type World } from 'bitecs';
import { createField } from '../../components/fields.js';

/** The entities that have one component, kept by observers: a bitECS query allocates, and its order is not fixed. */
export class Roster<Component = unknown> {
  readonly world: World;
  /** See `track`. */
  component: Component | undefined = undefined;
  /** 1 for each entity that has the component. */
  readonly has: Uint8Array;
  /** One more than the highest id that ever had it. */
  top = 0;
  /** Counts additions and removals. */
  revision = 0;
  listedRevision = 0;
  listed: Int32Array;
  readonly buffer: Int32Array;

  constructor(world: World, capacity: number) {
    this.world = world;
    this.has = createField(Uint8Array, capacity);
    this.buffer = createField(Int32Array, capacity);
    this.listed = this.buffer.subarray(0, 0);
  }
}

/** Keeps a roster of those who get a component from now on. Returns the component. */
export function track<Component>(roster: Roster<Component>, component: Component): Component {
  roster.component = component;
  const mark = (eid: number, has: number): void => {
    roster.has[eid] = has;
    roster.top = Math.min(roster.has.length, Math.max(roster.top, eid + 1));
    roster.revision++;
  };
  observe(roster.world, onAdd(component), (eid) => mark(eid, 1));
  observe(roster.world, onRemove(component), (eid) => mark(eid, 0));
  return component;
}

/** A roster's component, which is made at first use. */
export function componentOf<Component>(
  roster: Roster<Component>,
  Kind: new (capacity: number) => Component,
): Component {
  return roster.component ?? track(roster, new Kind(roster.has.length));
}

/** The members in id order. The list holds until the next addition or removal. */
export function listRoster(roster: Roster): Int32Array {
  if (roster.listedRevision === roster.revision) return roster.listed;
  const { has, buffer, top } = roster;
  let count = 0;
  for (let eid = 1; eid < top; eid++) if (has[eid]) buffer[count++] = eid;
  if (count !== roster.listed.length) roster.listed = buffer.subarray(0, count);
  roster.listedRevision = roster.revision;
  return roster.listed;
}
