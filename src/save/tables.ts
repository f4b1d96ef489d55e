import { query } from 'bitecs';
import { Components } from '../../components/index.js';
import { listRoster, Roster, track } from '../../systems/state/roster.js';
import { triggersOf } from '../../systems/triggers/state.js';
import { type Characters, type CharacterWorld, optionalComponents } from '../../systems/world.js';
import { type Column, type CopyPlan, createColumn, extendRuns, type Field, planCopy } from './columns.js';

type ComponentName = keyof Components | keyof typeof optionalComponents;

/** A component, as saving sees it. */
export interface Table {
  readonly component: object;
  readonly roster: Roster;
  readonly columns: Map<string, Column>;
  /** What `listMembers` last found, and the sum of the rosters' revisions then. */
  members: Members | undefined;
  revision: number;
}

/** Some entities that have a component. */
export interface Members {
  readonly runs: Int32Array;
  readonly plan: CopyPlan;
}

/** Every entity that this package has set up has this component, and no other entity does. */
export const EVERYONE = 'PreviousPosition';

/** All of a world's components, by name. */
export type Tables = Map<string, Table>;

/** Made by the first save or restore, so that a game that never saves does not pay for the rosters. */
const tablesByWorld = new WeakMap<Characters, Tables>();

export function tablesOf(world: CharacterWorld): Tables {
  const { characters } = world;
  let tables = tablesByWorld.get(characters);
  if (tables) return tables;
  const names = [...Object.keys(new Components(0, {})), ...Object.keys(optionalComponents)] as ComponentName[];
  tables = new Map(names.map((name) => [name, createTable(world, characters[name], fieldsOf(characters, name))]));
  tablesByWorld.set(characters, tables);
  return tables;
}

function fieldsOf(characters: Characters, name: ComponentName): object {
  const { trail } = triggersOf(characters.internal);
  if (name === EVERYONE) return { ...characters[name], trailX: trail.x, trailY: trail.y, trailZ: trail.z };
  if (name !== 'Position' && name !== 'Velocity') return characters[name];
  // An adopted component may have further fields, which are the game's.
  const { x, y, z } = characters[name];
  return { x, y, z };
}

function createTable(world: CharacterWorld, component: object, fields: object): Table {
  const { capacity } = world.characters;
  const roster = new Roster(world, capacity);
  track(roster, component);
  for (const eid of query(world, [component])) {
    roster.has[eid] = 1;
    roster.top = Math.min(capacity, Math.max(roster.top, eid + 1));
  }
  roster.revision++;
  const entries: [string, Field][] = Object.entries(fields);
  const columns = new Map(entries.map(([name, field]) => [name, createColumn(name, field)]));
  return { component, roster, columns, members: undefined, revision: 0 };
}

/** Those among `ids`, which are in order, that have the table's component. */
export function findMembers({ roster: { has, top } }: Table, ids: Int32Array): Members {
  const found: number[] = [];
  for (let index = 0, row = 0; index < ids.length && ids[index] < top; index++) {
    if (has[ids[index]]) extendRuns(found, ids[index], row++);
  }
  const runs = new Int32Array(found);
  return { runs, plan: planCopy(runs) };
}

/** `findMembers` among everyone. It seldom changes from one save to the next. */
export function listMembers(tables: Tables, table: Table): Members {
  const everyone = (tables.get(EVERYONE) as Table).roster;
  const revision = everyone.revision + table.roster.revision;
  if (!table.members || table.revision !== revision) table.members = findMembers(table, listRoster(everyone));
  table.revision = revision;
  return table.members;
}
