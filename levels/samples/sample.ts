import type { BuiltMesh, Placement } from '../builder.js';
import type { Vector } from '../mesh.js';

/** The surfaces that all samples share. */
export const Surface = {
  Paving: 0,
  Grass: 1,
  Stone: 2,
  Plaster: 3,
  Wood: 4,
  Roof: 5,
  Ice: 6,
  Mud: 7,
  Metal: 8,
  Fabric: 9,
  Leaves: 10,
} as const;

/** A caption for a spot that a character can stand on. */
export interface Label extends Vector {
  text: string;
}

/** A piece of the level that moves. */
export interface MovingPart {
  name: string;
  /** Built around the point that it turns about. */
  mesh: BuiltMesh;
  pose: (seconds: number) => Required<Placement>;
}

/** A volume to watch, given by its centre. */
export type TriggerVolume = Vector & { name: string } & (
    | { shape: 'box'; width: number; height: number; depth: number }
    | { shape: 'sphere'; radius: number }
  );

/** What a walker is after. A `target` is the player or an index into the cast. */
export type Role = { role: 'travel'; waypoints: Vector[] } | { role: 'chase' | 'flee'; target: number | 'player' };

/** A member of a set piece. `speed` is in metres per second; `team` tells groups apart. */
export type Walker = Role & { start: Vector; speed: number; team: number };

/** A level and what goes on in it, as plain data. */
export interface Sample {
  mesh: BuiltMesh;
  /** The name of each surface number. */
  surfaceNames: readonly string[];
  /** Where the player's soles begin. */
  start: Vector;
  labels: Label[];
  movingParts: MovingPart[];
  triggers: TriggerVolume[];
  /** Set pieces only. */
  cast?: Walker[];
}

/** What every sample takes. */
export interface SampleOptions {
  /** The same seed gives the same level. Default 1. */
  seed?: number;
}

export function createSample(content: Pick<Sample, 'mesh' | 'start'> & Partial<Sample>): Sample {
  const surfaceNames = Object.keys(Surface).map((name) => name.toLowerCase());
  return { surfaceNames, labels: [], movingParts: [], triggers: [], ...content };
}
