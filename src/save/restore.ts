import { addComponent, removeComponent } from 'bitecs';
import { recordAirborne } from '../../systems/body/footing.js';
import { motorSystem } from '../../systems/motor.js';
import { extras } from '../../systems/order.js';
import { posePiece } from '../../systems/solids/placement.js';
import { isMemoCurrent, writeMemo } from '../../systems/state/memo.js';
import { piecesOf } from '../../systems/state/pieces.js';
import { findColliderFault } from '../../systems/state/validity.js';
import { steeringSystem } from '../../systems/steering.js';
import { triggerSystem } from '../../systems/trigger.js';
import type { Characters, CharacterWorld } from '../../systems/world.js';
import { charactersOf } from '../checks.js';
import {
  type Column,
  type CopyPlan,
  extendRuns,
  forEachRow,
  planCopy,
  RUN,
  type Runs,
  unpackColumn,
} from './columns.js';
import { openBytes, refuseSaved, type Saved } from './format.js';
import { restorePairs } from './pairs.js';
import { readPaths, restoreWalkers } from './paths.js';
import { EVERYONE, listMembers, type Table, type Tables, tablesOf } from './tables.js';

export interface RestoreOptions {
  /** Restore the others if a saved entity has been removed since. The default is to refuse the bytes. */
  skipMissing?: boolean;
}

/** The saved entities that can be restored. */
interface Cast {
  readonly ids: number[];
  /** None is missing. */
  isWhole: boolean;
  /** 1 for each of `ids`. */
  readonly has: Uint8Array;
  /** Working space of the same length. */
  readonly marks: Uint8Array;
}

/**
 * Puts the saved entities back as they were, under the same ids. It creates and removes no entities, and leaves those
 * added since alone. Throws, and changes nothing, if the bytes are damaged or do not fit this world.
 */
export function restoreCharacters(
  world: CharacterWorld,
  saved: Uint8Array | ArrayBuffer,
  options?: RestoreOptions,
): void {
  const characters = charactersOf('restoreCharacters', world);
  const opened = openBytes(saved);
  const tables = tablesOf(world);
  checkFields(tables, opened);
  const cast = findCast(characters, tables, opened, options?.skipMissing === true);
  const paths = readPaths(opened);

  const additions: [number, object][] = [];
  const plans = new Map<string, CopyPlan>();
  // Removals go first: their observers may clear fields of any component.
  for (const [name, { runs }] of opened.tables) {
    const table = tables.get(name);
    if (!table) continue;
    const members = listMembers(tables, table);
    const isUnchanged = cast.isWhole && isSame(runs, members.runs);
    if (!isUnchanged) matchMembers(world, table, runs, cast, additions);
    plans.set(name, isUnchanged ? members.plan : planCopy(keepCast(runs, cast)));
  }
  for (const [name, { runs, fields, blocks }] of opened.tables) {
    if (runs.length === 0) continue;
    const { columns } = tables.get(name) as Table;
    for (let index = 0; index < fields.length; index++) {
      unpackColumn(columns.get(fields[index].name) as Column, plans.get(name) as CopyPlan, blocks[index]);
    }
  }
  refreshCaches(characters, cast.ids);
  restoreWalkers(world, cast.ids, paths);
  // Last, so that the game's observers see the values.
  // A save may bring the first motor, goal or trigger into this world.
  Object.assign(extras, {
    steering: steeringSystem,
    motor: motorSystem,
    trigger: triggerSystem,
  });
  for (const [eid, component] of additions) addComponent(world, eid, component);
  restorePairs(characters, cast.has, opened);
}

function checkFields(tables: Tables, saved: Saved): void {
  if (!saved.tables.has(EVERYONE)) refuseSaved(`the bytes are damaged: they have no ${EVERYONE}`);
  for (const [name, { runs, fields }] of saved.tables) {
    if (runs.length === 0) continue;
    for (const field of fields) {
      const type = tables.get(name)?.columns.get(field.name)?.type;
      if (type === field.type) continue;
      const here = type ? `this world has it as ${type}` : 'this release has no such field';
      refuseSaved(`the bytes hold ${name}.${field.name} as ${field.type}, but ${here}`);
    }
  }
}

const Kind = { Other: 0, Character: 1, Solid: 2 } as const;
const KIND_NAMES = ['trigger', 'character', 'solid'];

function findCast({ internal, capacity }: Characters, tables: Tables, saved: Saved, skipMissing: boolean): Cast {
  const runsOf = (name: string): Runs => saved.tables.get(name)?.runs ?? [];
  const runs = runsOf(EVERYONE);
  const end = runs.length === 0 ? 0 : Math.min(capacity, runs[runs.length - RUN] + runs[runs.length - RUN + 1]);
  const cast: Cast = { ids: [], isWhole: true, has: new Uint8Array(end), marks: new Uint8Array(end) };
  const everyone = (tables.get(EVERYONE) as Table).roster.has;
  const characters = internal.colliders.has;
  const solids = internal.solidRoster.has;
  markRuns(cast.marks, runsOf('Collider'), Kind.Character);
  markRuns(cast.marks, runsOf('Solid'), Kind.Solid);
  forEachRow(runs, (eid) => {
    const kind = cast.marks[eid];
    if (everyone[eid] && kind === Kind.Character * characters[eid] + Kind.Solid * solids[eid]) {
      cast.ids.push(eid);
      cast.has[eid] = 1;
    } else if (skipMissing) cast.isWhole = false;
    else {
      const fault = eid < capacity ? `is no ${KIND_NAMES[kind]} now` : `is beyond the capacity of ${capacity}`;
      refuseSaved(`the saved entity ${eid} ${fault}: add it first, or pass { skipMissing: true }`);
    }
  });
  return cast;
}

function markRuns(marks: Uint8Array, runs: Runs, mark: number): void {
  for (let run = 0; run < runs.length; run += RUN) {
    for (let eid = runs[run], end = eid + runs[run + 1]; eid < end; eid++) marks[eid] = mark;
  }
}

/** Removes a component from those who did not have it, and lists those who need it back. */
function matchMembers(
  world: CharacterWorld,
  { component, roster: { has } }: Table,
  runs: Runs,
  { ids, marks }: Cast,
  additions: [number, object][],
): void {
  marks.fill(0);
  markRuns(marks, runs, 1);
  for (let index = 0; index < ids.length; index++) {
    const eid = ids[index];
    if (marks[eid] === has[eid]) continue;
    if (marks[eid]) additions.push([eid, component]);
    else removeComponent(world, eid, component);
  }
}

function isSame(a: Runs, b: Runs): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

function keepCast(runs: Runs, { has }: Cast): Runs {
  const kept: number[] = [];
  for (let run = 0; run < runs.length; run += RUN) {
    const rowOffset = runs[run + 2] - runs[run];
    for (let eid = runs[run], end = eid + runs[run + 1]; eid < end; eid++) {
      if (has[eid]) extendRuns(kept, eid, eid + rowOffset);
    }
  }
  return kept;
}

function refreshCaches(characters: Characters, ids: number[]): void {
  const { internal } = characters;
  internal.hasLinks = false;
  if (internal.census) internal.census.solids.isComplete = false;
  for (let index = 0; index < ids.length; index++) {
    const eid = ids[index];
    const piece = piecesOf(internal).byEntity[eid];
    if (piece) posePiece(characters, eid, piece);
    else if (internal.colliders.has[eid]) refreshCharacter(characters, eid);
  }
}

function refreshCharacter(characters: Characters, eid: number): void {
  const { Collider, Ground, Status, internal } = characters;
  const solids = internal.solidRoster.has;
  internal.known[eid] = 0;
  internal.census?.characters.note(eid);
  if (Ground.entity[eid] !== 0 && !solids[Ground.entity[eid]]) recordAirborne(characters, eid);
  if (!solids[Status.crusher[eid]]) Status.crusher[eid] = 0;
  if (isMemoCurrent(internal.memo, Collider, eid)) return;
  // A shape that makes no sense is left for the next tick to report.
  const { radius, height, stepHeight, maxSlope } = Collider;
  if (!findColliderFault(radius[eid], height[eid], stepHeight[eid], maxSlope[eid]))
    writeMemo(internal.memo, Collider, eid);
}
