import * as surefoot from '../index.js';

/** A system of the tick, with its switch and its stopwatch. */
export interface TimedSystem {
  name: string;
  run: surefoot.System;
  isOn: boolean;
  /** Milliseconds spent in it since the chart last took them. */
  spent: number;
}

/** Named by their exports: a minifier changes the functions' own names. */
export function createTimedSystems(): TimedSystem[] {
  return surefoot.characterSystems.map((run) => {
    const [name] = Object.entries(surefoot).find(([, value]) => value === run) ?? [run.name];
    return { name: name.replace(/System$/, ''), run, isOn: true, spent: 0 };
  });
}

export function runSystems(world: surefoot.CharacterWorld, systems: TimedSystem[]): void {
  for (const system of systems) {
    if (!system.isOn) continue;
    const start = performance.now();
    system.run(world);
    system.spent += performance.now() - start;
  }
}
