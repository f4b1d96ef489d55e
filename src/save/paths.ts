import { hasComponent } from 'bitecs';
import { dropGoal, walkersOf } from '../../systems/state/walkers.js';
import type { Characters, CharacterWorld } from '../../systems/world.js';
import { refuseSaved, type Saved } from './format.js';

// Paths have any length, so they are saved as a list: per path the walker, the number of words, and those words.

const PATHS = 'Steering.paths';
const HEAD = 2;
/** Words per point: three doubles. */
const POINT = 6;

export function savePaths({ internal }: Characters, ids: Int32Array, saved: Saved): void {
  const { paths } = walkersOf(internal);
  if (paths.size === 0) return;
  let length = 0;
  for (const eid of ids) length += paths.has(eid) ? HEAD + 2 * (paths.get(eid) as Float64Array).length : 0;
  const words = new Int32Array(length);
  const doubles = new Float64Array(words.buffer);
  let at = 0;
  for (const eid of ids) {
    const path = paths.get(eid);
    if (!path) continue;
    words[at] = eid;
    words[at + 1] = 2 * path.length;
    doubles.set(path, (at + HEAD) / 2);
    at += HEAD + 2 * path.length;
  }
  if (length > 0) saved.lists.set(PATHS, words);
}

export function readPaths(saved: Saved): Map<number, Float64Array> {
  const words = new Int32Array(saved.lists.get(PATHS) ?? []);
  const paths = new Map<number, Float64Array>();
  for (let at = 0; at < words.length; at += HEAD + words[at + 1]) {
    const length = words[at + 1];
    if (!(length > 0 && length % POINT === 0 && at + HEAD + length <= words.length))
      refuseSaved('the bytes are damaged: a path overruns them');
    paths.set(words[at], new Float64Array(words.buffer, 4 * (at + HEAD), length / 2).slice());
  }
  return paths;
}

/** Gives restored walkers their saved paths, and ends the pursuit of targets that are gone. */
export function restoreWalkers(world: CharacterWorld, ids: number[], paths: Map<number, Float64Array>): void {
  const { Steering, Position, internal } = world.characters;
  const walkers = walkersOf(internal);
  for (const eid of ids) {
    const path = paths.get(eid);
    if (path) walkers.paths.set(eid, path);
    else walkers.paths.delete(eid);
    const target = Steering.target[eid];
    if (target === 0) continue;
    if (hasComponent(world, target, Position)) walkers.isTarget[target] = 1;
    else dropGoal(world.characters, eid);
  }
}
