import { observe, onAdd, onRemove, type World } from 'bitecs';

/** The entities that have one component, kept by observers: a bitECS query allocates, and its order is not fixed. */
export interface Roster {
  /** 1 for each entity that has the component. */
  readonly has: Uint8Array;
  /** One more than the highest id that ever had it. */
  top: number;
  /** Counts additions and removals. */
  revision: number;
  listedRevision: number;
  listed: Int32Array;
  readonly buffer: Int32Array;
}

export function createRoster(world: World, component: object, capacity: number): Roster {
  const buffer = new Int32Array(capacity);
  const roster = {
    has: new Uint8Array(capacity),
    top: 0,
    revision: 0,
    listedRevision: 0,
    listed: buffer.subarray(0, 0),
    buffer,
  };
  const mark = (eid: number, has: number): void => {
    roster.has[eid] = has;
    roster.top = Math.min(capacity, Math.max(roster.top, eid + 1));
    roster.revision++;
  };
  observe(world, onAdd(component), (eid) => mark(eid, 1));
  observe(world, onRemove(component), (eid) => mark(eid, 0));
  return roster;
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
