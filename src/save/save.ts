import { refuse } from '../../levels/check.js';
import { listRoster, type Roster } from '../../systems/state/roster.js';
import type { CharacterWorld } from '../../systems/world.js';
import { charactersOf } from '../checks.js';
import { type CopyPlan, packColumn } from './columns.js';
import { layOutBytes, type Saved, type SavedTable } from './format.js';
import { savePairs } from './pairs.js';
import { savePaths } from './paths.js';
import { EVERYONE, findMembers, listMembers, type Table, tablesOf } from './tables.js';

export interface SaveOptions {
  /** Save just these characters, solids and triggers. The default is all of them. */
  only?: ArrayLike<number>;
}

/**
 * Returns the state of the characters, solids and triggers as bytes for `restoreCharacters`: every field of every
 * component, and who has which. The level, the solids' shapes and the world's settings are not in them.
 */
export function saveCharacters(world: CharacterWorld, options?: SaveOptions): Uint8Array<ArrayBuffer> {
  const characters = charactersOf('saveCharacters', world);
  const tables = tablesOf(world);
  const everyone = (tables.get(EVERYONE) as Table).roster;
  const only = options?.only === undefined ? undefined : sortIds(everyone, options.only);
  const ids = only ?? listRoster(everyone);
  const saved: Saved = { tables: new Map(), lists: new Map() };
  const plans = new Map<string, CopyPlan>();
  for (const [name, table] of tables) {
    const { runs, plan } = only ? findMembers(table, only) : listMembers(tables, table);
    const fields = [...table.columns.values()];
    saved.tables.set(name, { runs, fields, blocks: [] });
    plans.set(name, plan);
  }
  savePaths(world.characters, ids, saved);
  savePairs(characters, only, saved);
  const bytes = layOutBytes(saved);
  for (const [name, { columns }] of tables) {
    const { blocks } = saved.tables.get(name) as SavedTable;
    let field = 0;
    for (const column of columns.values()) packColumn(column, plans.get(name) as CopyPlan, blocks[field++]);
  }
  return bytes;
}

function sortIds({ has }: Roster, ids: ArrayLike<number>): Int32Array {
  if (typeof ids?.length !== 'number') refuse('saveCharacters: only', 'an array of entity ids', ids);
  for (let index = 0; index < ids.length; index++) {
    if (!has[ids[index]]) refuse(`saveCharacters: only[${index}]`, 'a character, a solid or a trigger', ids[index]);
  }
  return new Int32Array(new Set(Array.from(ids))).sort();
}
