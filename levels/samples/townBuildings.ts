// What stands in the town. Each piece is built around the origin, with its front towards -Z.
import { type BuiltMesh, box, merge, ramp, stairs } from '../builder.js';
import { type Between, DOOR, enclosure, inRow, lathe, pillar, QUARTER_TURN, times } from './kit.js';
import { Surface } from './sample.js';

/** The height of the terrain at a point in a piece's own coordinates. */
export type Terrain = (x: number, z: number) => number;

const { Stone: stone, Wood: wood, Roof: roof } = Surface;
/** Metres that masonry reaches below the terrain, so that no gap opens under it on a slope. */
export const FOOTING = 2;
const STEP = { rise: 0.17, run: 0.32 };
const STOOP_DEPTH = 2.6;

/** A pitched roof with its ridge along X. */
function gable(width: number, depth: number, y: number, surface: number): BuiltMesh {
  const half = { y, width, height: 0.4 * depth, depth: depth / 2, surface };
  return merge([ramp({ ...half, z: -depth / 4 }), ramp({ ...half, z: depth / 4, yaw: Math.PI })]);
}

/** One room on a level plinth, with steps or a ramp from the street to its door. */
export function house(width: number, depth: number, terrain: Terrain, between: Between): BuiltMesh {
  const corners = [-0.5, 0, 0.5].flatMap((across) =>
    [-0.5, 0, 0.5].map((along) => terrain(across * width, along * depth)),
  );
  const [low, floor] = [Math.min(...corners) - FOOTING, Math.max(...corners) + 0.2];
  const street = Math.min(terrain(0, -depth / 2 - STOOP_DEPTH), floor) - 0.15;
  const stoop = {
    y: street,
    z: -(depth + STOOP_DEPTH) / 2,
    width: 2.2,
    height: floor - street,
    depth: STOOP_DEPTH,
    surface: stone,
  };
  const height = between(3, 6);
  return merge([
    box({ y: low, width, height: floor - low, depth, surface: wood }),
    enclosure({ y: floor, width: width - 0.3, depth: depth - 0.3, height, door: DOOR.width }),
    gable(width + 0.5, depth + 0.5, floor + height, roof),
    box({
      x: between(-0.3, 0.3) * width,
      y: floor + height,
      z: 1,
      width: 0.7,
      height: 0.45 * depth,
      depth: 0.7,
      surface: stone,
    }),
    between(0, 1) < 0.3 ? ramp(stoop) : stairs({ ...stoop, steps: Math.ceil(stoop.height / STEP.rise) }),
  ]);
}

export function tree(y: number, between: Between): BuiltMesh {
  const [spread, top] = [between(1.6, 2.6), between(6, 9)];
  const crown = [
    [0, top],
    [0.7 * spread, 0.82 * top],
    [spread, 0.6 * top],
    [0.7 * spread, 0.45 * top],
    [0, 0.42 * top],
  ];
  return merge([pillar(0.3, top / 2 + FOOTING, wood, { y: -FOOTING }), lathe(crown, 7, Surface.Leaves)], { y });
}

export function stall(y: number): BuiltMesh {
  const counter = box({ y: -FOOTING, width: 3, height: FOOTING + 1, depth: 1, surface: wood });
  const posts = [-1.4, 1.4].map((x) => box({ x, y: 1, width: 0.12, height: 1.6, depth: 0.12, surface: wood }));
  return merge([counter, ...posts, gable(3.6, 2.4, 2.6, Surface.Fabric)], { y });
}

/** A column on round steps. */
export function monument(y: number): BuiltMesh {
  const steps = times(6, (k) => [
    [3.5 + 0.5 * k, 0.8 - 0.2 * k],
    [3.5 + 0.5 * k, 0.6 - 0.2 * k],
  ]).flat();
  return lathe([[0, 13], [0.6, 12], [0.9, 2], [1.5, 2], [1.5, 0.8], ...steps, [6, -FOOTING]], 24, stone, { y });
}

export function tower(y: number, top: number): BuiltMesh {
  const spire = lathe(
    [
      [0, top + 7],
      [6, top],
      [0, top],
    ],
    24,
    roof,
  );
  return merge([pillar(5, top - y + FOOTING, stone, { y: y - FOOTING }), spire]);
}

/** A stretch of the town wall along X, with battlements, and stairs from the town up to its walk at height `top`. */
export function rampart(width: number, top: number, terrain: Terrain): BuiltMesh {
  const depth = 4;
  const low = Math.min(...times(17, (k) => terrain(inRow(k, 17, width / 16), 0))) - FOOTING;
  const merlons = Math.floor(width / 3);
  const parapet = { z: depth / 2 - 0.3, depth: 0.6, surface: stone };
  const foot = terrain(-width / 4, -depth) - 0.3;
  const steps = Math.ceil((top - foot) / STEP.rise);
  const run = steps * STEP.run;
  const flight = { y: foot, z: -depth / 2 - 1.25, height: top - foot, surface: stone };
  return merge([
    box({ y: low, width, height: top - low, depth, surface: stone }),
    box({ ...parapet, y: top, width, height: 1.8 }),
    ...times(merlons, (k) => box({ ...parapet, x: inRow(k, merlons, 3), y: top + 1.8, width: 1.6, height: 0.8 })),
    stairs({ ...flight, x: run / 2 - width / 4, width: 2.5, depth: run, steps, yaw: QUARTER_TURN }),
    box({ ...flight, x: run + 1.25 - width / 4, width: 2.5, depth: 2.5 }),
    box({ ...flight, x: (run + 2.5) / 2 - width / 4, y: low, width: run + 2.5, height: foot - low, depth: 2.5 }),
  ]);
}
