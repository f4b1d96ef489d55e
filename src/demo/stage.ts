import { createWorld } from 'bitecs';
import { createTown, SAMPLES, type Sample, Surface } from '../../levels/samples/index.js';
import {
  type CharacterWorld,
  type CrowdOptions,
  createLevel,
  type Level,
  spawnCrowd,
  withCharacters,
} from '../index.js';
import type { Choice } from './settings.js';

/** A level, ready to be filled with characters. */
export interface Stage extends Omit<Sample, 'mesh' | 'surfaceNames'> {
  level: Level;
  /** Where wanderers may begin. The default is anywhere. */
  crowdSurfaces?: number[];
  surfaceColours?: number[];
}

const SURFACE_COLOURS: Record<keyof typeof Surface, number> = {
  Paving: 0x2f3e5a,
  Grass: 0x223c40,
  Stone: 0x44536f,
  Plaster: 0x44536f,
  Wood: 0x4b434c,
  Roof: 0x553c48,
  Ice: 0x4b7d9e,
  Mud: 0x43352c,
  Metal: 0x4d5c78,
  Fabric: 0x564a70,
  Leaves: 0x2a5249,
};

export function createSampleStage({ level: id, seed, crowd }: Choice): Stage {
  // The town grows with its crowd, so that its streets are never deserted.
  const size = Math.max(120, 20 * Math.ceil(Math.sqrt(crowd) / 9.5));
  const { create } = SAMPLES.find((entry) => entry.id === id) ?? SAMPLES[0];
  const { mesh, ...sample } = create === createTown ? createTown({ seed, size }) : create({ seed });
  return {
    ...sample,
    level: createLevel(mesh),
    crowdSurfaces: [Surface.Paving, Surface.Grass, Surface.Wood],
    surfaceColours: Object.keys(Surface).map((name) => SURFACE_COLOURS[name as keyof typeof Surface]),
  };
}

/** Spawns `count` characters, or the first half, quarter and so on that fits. */
export function spawnWhatFits(world: CharacterWorld, options: CrowdOptions): number[] {
  try {
    return spawnCrowd(world, options);
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes('as many as fit'))) throw error;
    return spawnWhatFits(world, { ...options, count: Math.floor(options.count / 2) });
  }
}

const SCOUTS = 200;

/** A file names no start, so it is the middle of the lower floors: the upper ones may well be roofs. */
export function createFileStage(name: string, level: Level): Stage {
  const world = withCharacters(createWorld(), { level, capacity: SCOUTS + 1 });
  const { x, y, z } = world.characters.Position;
  const scouts = spawnWhatFits(world, { count: SCOUTS }).sort((a, b) => y[a] - y[b]);
  if (scouts.length === 0)
    throw new Error(`${name}: there is no floor with room to stand on; check its units and its up axis`);
  const lower = scouts.slice(0, Math.ceil(scouts.length / 3));
  const remoteness = (a: number): number =>
    lower.reduce((sum, b) => sum + Math.hypot(x[a] - x[b], y[a] - y[b], z[a] - z[b]), 0);
  const eid = lower.reduce((best, next) => (remoteness(next) < remoteness(best) ? next : best));
  return { level, start: { x: x[eid], y: y[eid], z: z[eid] }, labels: [], movingParts: [], triggers: [] };
}
