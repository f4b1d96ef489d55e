// Shapes and helpers that several samples share.
import { type BuiltMesh, box, heightfield, merge, type Placement } from '../builder.js';
import { createRandom } from '../random.js';
import { cos, sin } from '../trig.js';
import { Surface } from './sample.js';

export const QUARTER_TURN = Math.PI / 2;
export const WALL_THICKNESS = 0.24;
export const DOOR = { width: 1.4, height: 2.3 };

export const tan = (angle: number): number => sin(angle) / cos(angle);

/** Draws a number from `low` up to `high`. */
export type Between = (low: number, high: number) => number;

export function createBetween(seed: number): Between {
  const random = createRandom(seed);
  return (low, high) => low + (high - low) * random();
}

export const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));

/** Where item `index` of `count` stands in a row that is centred on 0. */
export const inRow = (index: number, count: number, spacing: number): number => (index - (count - 1) / 2) * spacing;

/** Moves every vertex of `mesh`, in place. */
export function warp(mesh: BuiltMesh, move: (x: number, y: number, z: number) => number[]): BuiltMesh {
  const { positions } = mesh;
  for (let k = 0; k < positions.length; k += 3)
    positions.set(move(positions[k], positions[k + 1], positions[k + 2]), k);
  return mesh;
}

/** An outline of [radius, height] points, from top to bottom, spun about the Y axis. */
export function lathe(outline: number[][], sides: number, surface: number, placement?: Placement): BuiltMesh {
  const rows = outline.length - 1;
  const sheet = heightfield({ x: sides / 2, z: rows / 2, width: sides, depth: rows, columns: sides, rows, surface });
  warp(sheet, (side, _, row) => {
    const [radius, height] = outline[Math.round(row)];
    const angle = (2 * Math.PI * (Math.round(side) % sides)) / sides;
    return [radius * sin(angle), height, radius * cos(angle)];
  });
  return merge([sheet], placement);
}

export const pillar = (radius: number, height: number, surface: number, placement?: Placement): BuiltMesh =>
  lathe(
    [
      [0, height],
      [radius, height],
      [radius, 0],
    ],
    radius > 1 ? 24 : 10,
    surface,
    placement,
  );

interface PartitionOptions extends Placement {
  width: number;
  height: number;
  /** The width of a doorway in the middle. Default: none. */
  door?: number;
  surface?: number;
}

/** A wall along X. */
export function partition({
  width,
  height,
  door = 0,
  surface = Surface.Plaster,
  ...placement
}: PartitionOptions): BuiltMesh {
  const slab = { height, depth: WALL_THICKNESS, surface };
  if (door === 0) return box({ ...slab, width, ...placement });
  const jambs = [-1, 1].map((side) => box({ ...slab, x: (side * (width + door)) / 4, width: (width - door) / 2 }));
  const lintel = box({ ...slab, y: DOOR.height, width: door, height: height - DOOR.height });
  return merge([...jambs, lintel], placement);
}

/** Four walls around a `width` by `depth` space. The doorway, if any, is in the one that faces -Z. */
export function enclosure({
  width,
  depth,
  height,
  door,
  surface,
  ...placement
}: PartitionOptions & { depth: number }): BuiltMesh {
  const [front, back] = [-1, 1].map((side) => ({
    z: (side * depth) / 2,
    width: width + WALL_THICKNESS,
    height,
    surface,
  }));
  const sides = [-1, 1].map((side) =>
    partition({ x: (side * width) / 2, width: depth - WALL_THICKNESS, height, surface, yaw: QUARTER_TURN }),
  );
  return merge([partition({ ...front, door }), partition(back), ...sides], placement);
}

/** Flat ground, walled so that nobody falls off the world. */
export const yard = (width: number, depth: number, surface: number = Surface.Paving): BuiltMesh =>
  merge([heightfield({ width, depth, surface }), enclosure({ width, depth, height: 2.6, surface: Surface.Stone })]);
