// A living room modelled as an artist would for rendering, not for collision: every curve is many tiny triangles.
import { type BuiltMesh, heightfield, merge, type Placement } from '../builder.js';
import { checkInteger } from '../check.js';
import { createBetween, enclosure, QUARTER_TURN, warp } from './kit.js';
import { createSample, type Sample, type SampleOptions, Surface } from './sample.js';

/** What `createFurnishedRoom` takes. */
export interface FurnishedRoomOptions extends SampleOptions {
  /** About how many triangles to make, 10,000 to 5,000,000. At the default, 200,000, their sides are under 3 cm. */
  triangles?: number;
}

/** A box with rounded edges, in metres. `size` is its width, height and depth. */
interface Cushion extends Placement {
  size: number[];
  rounding: number;
  surface: number;
}

/** The cushions of one piece of furniture, whose front is towards -Z, and where it stands. */
type Piece = [Cushion[], Placement];

const ROOM = { width: 10, depth: 8 };
const RUG = { width: 4, depth: 3 };

function sofa(width: number): Cushion[] {
  const soft = { rounding: 0.11, surface: Surface.Fabric };
  return [
    { ...soft, size: [width, 0.45, 0.85] },
    { ...soft, size: [width, 0.6, 0.25], y: 0.35, z: 0.33 },
    ...[-1, 1].map((side) => ({ ...soft, size: [0.24, 0.65, 0.9], x: (side * width) / 2 })),
  ];
}

function table(width: number, height: number, depth: number): Cushion[] {
  const hard = { rounding: 0.03, surface: Surface.Wood };
  const legs = [-1, 1].flatMap((across) =>
    [-1, 1].map((along) => ({
      ...hard,
      size: [0.07, height - 0.03, 0.07],
      x: across * (width / 2 - 0.08),
      z: along * (depth / 2 - 0.08),
    })),
  );
  return [{ ...hard, size: [width, 0.06, depth], y: height - 0.06 }, ...legs];
}

const chair = (): Cushion[] => [
  ...table(0.46, 0.46, 0.46),
  { size: [0.46, 0.5, 0.06], y: 0.43, z: 0.2, rounding: 0.03, surface: Surface.Wood },
];
const pouffe = (width: number, height: number): Cushion[] => [
  { size: [width, height, width], rounding: height / 2, surface: Surface.Fabric },
];

const furniture = (): Piece[] => [
  [sofa(2.2), { x: -1.8, z: 2.9 }],
  [sofa(0.9), { x: -4.2, z: 0.6, yaw: -QUARTER_TURN }],
  [sofa(0.9), { x: 0.9, z: 2.2, yaw: 0.8 }],
  [table(1.2, 0.42, 0.6), { x: -1.8, z: 1 }],
  [pouffe(0.7, 0.28), { x: -2.6, z: -1.7 }],
  [pouffe(0.6, 0.6), { x: 4.1, z: 3.1 }],
  [table(1.8, 0.76, 0.9), { x: 2.7, z: -1.8 }],
  ...[2.25, 3.15].flatMap((x): Piece[] => [
    [chair(), { x, z: -1.1 }],
    [chair(), { x, z: -2.5, yaw: Math.PI }],
  ]),
];

/** Six grids with cells of about `cell` metres, pulled onto the rounded shape. */
function meshCushion({ size, rounding, surface, y = 0, ...placement }: Cushion, cell: number): BuiltMesh {
  const faces = [0, 1, 2].flatMap((axis) => {
    const [across, along] = [(axis + 2) % 3, (axis + 1) % 3];
    const [columns, rows] = [size[across], size[along]].map((length) => Math.max(1, Math.round(length / cell)));
    return [-1, 1].map((side) =>
      warp(heightfield({ width: size[across], depth: size[along], columns, rows, surface }), (u, _, v) => {
        const point = [0, 0, 0];
        [point[axis], point[across], point[along]] = [(side * size[axis]) / 2, side * u, v];
        const core = point.map((value, k) => Math.sign(value) * Math.min(Math.abs(value), size[k] / 2 - rounding));
        const reach = Math.sqrt(point.reduce((sum, value, k) => sum + (value - core[k]) * (value - core[k]), 0));
        return point.map((value, k) => core[k] + ((value - core[k]) * rounding) / reach);
      }),
    );
  });
  return merge(faces, { ...placement, y: y + size[1] / 2 });
}

/** A small room with rounded furniture and a bumpy rug: the hard case for a controller's cost. */
export function createFurnishedRoom({ seed = 1, triangles = 200_000 }: FurnishedRoomOptions = {}): Sample {
  checkInteger('createFurnishedRoom: triangles', triangles, 10_000, 5_000_000);
  const between = createBetween(seed);
  const pieces = furniture();
  const area = pieces
    .flatMap(([cushions]) => cushions)
    .reduce(
      (sum, { size: [width, height, depth] }) => sum + 2 * (width * height + height * depth + depth * width),
      RUG.width * RUG.depth,
    );
  const cell = Math.sqrt((2 * area) / triangles);
  const [columns, rows] = [Math.round(RUG.width / cell), Math.round(RUG.depth / cell)];
  // The pile is scaled with the cell, so that it is equally steep at any triangle count.
  const heightAt = (): number => cell * between(0.1, 0.6);
  const mesh = merge([
    heightfield({ ...ROOM, surface: Surface.Wood }),
    enclosure({ ...ROOM, height: 2.8 }),
    heightfield({ ...RUG, x: -1.6, z: 0.6, columns, rows, heightAt, surface: Surface.Fabric }),
    ...pieces.map(([cushions, placement]) =>
      merge(
        cushions.map((cushion) => meshCushion(cushion, cell)),
        placement,
      ),
    ),
  ]);
  return createSample({ mesh, start: { x: 0, y: 0, z: -2.5 } });
}
