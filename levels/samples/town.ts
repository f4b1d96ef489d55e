// An eight-sided town: avenues run out from a market square, and ring streets lie between double rows of houses.
// Each eighth is built in its own coordinates, with Z pointing from the square to the wall.
import { type BuiltMesh, heightfield, merge } from '../builder.js';
import { checkInteger } from '../check.js';
import { cos, sin } from '../trig.js';
import { type Between, createBetween, inRow, tan, times, warp } from './kit.js';
import { createSample, type Sample, type SampleOptions, Surface } from './sample.js';
import { house, monument, rampart, stall, type Terrain, tower, tree } from './townBuildings.js';

/** What `createTown` takes. */
export interface TownOptions extends SampleOptions {
  /** Metres from wall to wall, 120 to 2,000. The default, 300, has room for 20,000 characters. */
  size?: number;
}

const SECTORS = 8;
const SECTOR_ANGLE = (2 * Math.PI) / SECTORS;
// Metres, and all even, so that the streets' edges fall on the terrain's rows.
const ROW = 2;
const SQUARE_RADIUS = 22;
const LOT = 12;
const STREET = 6;
const RING = 2 * LOT + STREET;
const HALF_AVENUE = 3.5;

/** Half the width of a sector, `z` metres from the middle of the town. */
const halfWidthAt = (z: number): number => z * tan(SECTOR_ANGLE / 2);

/** Three long waves in different directions. Together they are nowhere steeper than 8°. */
function createHills(between: Between): Terrain {
  const waves = [230, 140, 90].map((length) => ({
    length,
    heading: between(0, 2 * Math.PI),
    phase: between(0, 2 * Math.PI),
  }));
  return (x, z) =>
    waves.reduce((height, { length, heading, phase }) => {
      const along = x * cos(heading) + z * sin(heading);
      return height + 0.007 * length * sin(phase + (2 * Math.PI * along) / length);
    }, 0);
}

/** The terrain as seen from a piece that stands at `x`, `z`, turned by `yaw`. */
function seenFrom(terrain: Terrain, x: number, z: number, yaw: number): Terrain {
  const [cosYaw, sinYaw] = [cos(yaw), sin(yaw)];
  return (across, along) => terrain(x + across * cosYaw + along * sinYaw, z + along * cosYaw - across * sinYaw);
}

/** A grid drawn out into a wedge. Its outermost columns keep their width, and are the avenues. */
function ground(radius: number, rings: number, terrain: Terrain): BuiltMesh {
  const rows = Math.ceil(radius / ROW);
  const half = Math.ceil(radius / 16);
  const surface = (column: number, row: number): number => {
    const beyondSquare = (row + rows / 2 + 1) * ROW - SQUARE_RADIUS;
    const isLot = beyondSquare > 0 && beyondSquare < rings * RING && beyondSquare % RING < 2 * LOT;
    return isLot && Math.abs(column) < half ? Surface.Grass : Surface.Paving;
  };
  const grid = heightfield({ width: 2 * half + 2, depth: rows, columns: 2 * half + 2, rows, surface });
  return warp(grid, (column, _, row) => {
    // The wedge starts one row out; the monument covers its tip.
    const z = Math.round(row + rows / 2 + 1) * ROW;
    const edge = halfWidthAt(z);
    const x =
      Math.abs(column) > half + 0.5
        ? Math.sign(column) * edge
        : (column / half) * Math.max(edge - HALF_AVENUE, edge / 2);
    return [x, terrain(x, z), z];
  });
}

/** A row of lots centred on `z`, whose fronts face the square (`facing` -1) or the wall (1). */
function lots(z: number, facing: number, isPark: boolean, terrain: Terrain, between: Between): BuiltMesh[] {
  const length = 2 * (halfWidthAt(z - 3) - HALF_AVENUE);
  const count = Math.max(1, Math.round(length / 11));
  const frontage = length / count;
  return times(count, (k) => {
    const x = inRow(k, count, frontage);
    if (isPark || between(0, 1) < 0.08) {
      const spots = [-1, 1].map((side) => ({ x: x + side * between(1.5, 3.5), z: z + between(-4, 4) }));
      return merge(spots.map((spot) => merge([tree(terrain(spot.x, spot.z), between)], spot)));
    }
    const [width, depth] = [Math.min(11, frontage - between(1.6, 3.2)), between(5.5, 7.5)];
    const place = { x, z: z + facing * (3 - depth / 2), yaw: (facing > 0 ? Math.PI : 0) + between(-0.05, 0.05) };
    return merge([house(width, depth, seenFrom(terrain, place.x, place.z, place.yaw), between)], place);
  });
}

function sector(radius: number, terrain: Terrain, between: Between): BuiltMesh[] {
  const rings = Math.floor((radius - SQUARE_RADIUS - 8) / RING);
  const houses = times(rings, (ring) => {
    const isPark = ring > 0 && between(0, 1) < 0.14;
    const middle = SQUARE_RADIUS + ring * RING + LOT;
    return [-1, 1].flatMap((facing) => lots(middle + (facing * LOT) / 2, facing, isPark, terrain, between));
  });
  const corner = halfWidthAt(radius);
  const walk = Math.max(...times(17, (k) => terrain(inRow(k, 17, corner / 8), radius))) + 4;
  return [
    ground(radius, rings, terrain),
    ...houses.flat(),
    merge([stall(terrain(0, 14))], { z: 14 }),
    merge([rampart(2 * corner, walk, seenFrom(terrain, 0, radius, 0))], { z: radius }),
    merge([tower(terrain(corner, radius), walk + 7)], { x: corner, z: radius }),
  ];
}

/** A walled town on gentle hills. Every house can be entered, and stairs lead up to the walls. */
export function createTown({ seed = 1, size = 300 }: TownOptions = {}): Sample {
  checkInteger('createTown: size', size, 120, 2000);
  const between = createBetween(seed);
  const hills = createHills(between);
  const sectors = times(SECTORS, (k) => {
    const yaw = k * SECTOR_ANGLE;
    return merge(sector(size / 2, seenFrom(hills, 0, 0, yaw), between), { yaw });
  });
  const at = (x: number, z: number) => ({ x, y: hills(x, z), z });
  return createSample({
    mesh: merge([...sectors, monument(hills(0, 0))]),
    start: at(0, -9),
    labels: [
      { text: 'Market square', ...at(0, 9) },
      { text: 'Stairs to the wall', ...at(-halfWidthAt(size / 2) / 2 - 2, size / 2 - 4) },
    ],
  });
}
