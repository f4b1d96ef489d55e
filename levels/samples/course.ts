import { type BuiltMesh, box, merge, type Placement, ramp, stairs, wall } from '../builder.js';
import { inRow, partition, pillar, QUARTER_TURN, tan, yard } from './kit.js';
import { createSample, type Sample, Surface } from './sample.js';

/** Metres. Stations stand in two rows of bays, on either side of an avenue that runs along X. */
const BAY = { width: 8, depth: 13 };
const BAYS_IN_ROW = 8;
const AVENUE_WIDTH = 6;

/** Built with its entrance at the origin and its far end towards +Z. */
interface Station {
  name: string;
  fixed?: BuiltMesh[];
  moving?: { mesh: BuiltMesh; pose: (seconds: number) => Placement };
}

const { Stone: stone, Wood: wood, Metal: metal } = Surface;

/** Goes from 0 to 1 and back once a period, and rests at both ends long enough to step on or through. */
function shuttle(seconds: number, period: number): number {
  const share = Math.min(1, Math.max(0, 1.5 - 4 * Math.abs(((seconds / period) % 1) - 0.5)));
  return share * share * (3 - 2 * share);
}

function slope(degrees: number): Station {
  const height = 2.5;
  const depth = height / tan((degrees * Math.PI) / 180);
  const top = box({ z: 4.5 + depth, width: 4, height, depth: 3, surface: stone });
  return {
    name: `Slope ${degrees}°`,
    fixed: [ramp({ z: 3 + depth / 2, width: 4, height, depth, surface: wood }), top],
  };
}

/** Walls that join a list of [x, z] points. */
const zigzag = (points: number[][]): BuiltMesh[] =>
  points
    .slice(1)
    .map(([x, z], k) =>
      wall({ from: { x: points[k][0], z: points[k][1] }, to: { x, z }, height: 2.4, thickness: 0.1, surface: stone }),
    );

const patch = (surface: number): BuiltMesh[] => [box({ z: 6.5, width: 6, height: 0.02, depth: 9, surface })];
const gateposts = (z: number, height: number): BuiltMesh[] =>
  [-2.3, 2.3].map((x) => box({ x, z, width: 0.4, height, depth: 0.4, surface: stone }));
const doorway = (): BuiltMesh[] => [partition({ z: 6, width: 6.4, height: 2.8, door: 2 })];
const doorLeaf = (): BuiltMesh => box({ x: 1, y: 0.02, width: 2, height: 2.26, depth: 0.08, surface: wood });

const walkingStations = (): Station[] => [
  {
    name: 'Stairs',
    fixed: [
      stairs({ z: 3.4, width: 4, height: 1.8, depth: 2.8, steps: 10, surface: wood }),
      box({ z: 6, width: 4, height: 1.8, depth: 2.4, surface: stone }),
      stairs({ z: 8.1, width: 4, height: 1.8, depth: 1.8, steps: 6, yaw: Math.PI, surface: wood }),
    ],
  },
  {
    name: 'Low, high step',
    fixed: [
      box({ z: 4.5, width: 4, height: 0.3, depth: 3, surface: wood }),
      box({ z: 7.5, width: 4, height: 0.75, depth: 3, surface: stone }),
    ],
  },
  slope(45),
  slope(55),
  {
    name: 'Corners',
    fixed: zigzag([
      [-3.2, 3],
      [-3.2, 7],
      [-0.4, 7],
      [0.8, 11],
      [2, 7],
      [3.2, 6],
      [3.2, 3],
    ]),
  },
  {
    name: 'Gully',
    fixed: [-1, 1].map((side) =>
      ramp({ x: 0.75 * side, z: 6.5, width: 7, height: 2.6, depth: 1.5, yaw: side * QUARTER_TURN, surface: stone }),
    ),
  },
  {
    name: 'Low beam',
    fixed: [...gateposts(6, 2), box({ y: 1.3, z: 6, width: 4.2, height: 0.3, depth: 0.4, surface: wood })],
  },
  { name: 'Thin wall', fixed: [wall({ from: { x: -3, z: 9 }, to: { x: 3, z: 9 }, height: 2.6, surface: metal })] },
];

const machineStations = (): Station[] => [
  { name: 'Ice', fixed: patch(Surface.Ice) },
  { name: 'Mud', fixed: patch(Surface.Mud) },
  {
    name: 'Lift',
    fixed: [box({ z: 8, width: 4, height: 3.2, depth: 3, surface: stone })],
    moving: {
      mesh: box({ width: 3, height: 0.2, depth: 3, surface: metal }),
      pose: (seconds) => ({ y: 3 * shuttle(seconds, 10), z: 5 }),
    },
  },
  {
    name: 'Turntable',
    moving: {
      mesh: merge([pillar(3, 0.2, metal), box({ x: 1.5, y: 0.2, width: 2.4, height: 1, depth: 0.2, surface: wood })]),
      pose: (seconds) => ({ z: 6, yaw: 0.7 * seconds }),
    },
  },
  {
    name: 'Swinging door',
    fixed: doorway(),
    moving: { mesh: doorLeaf(), pose: (seconds) => ({ x: -1, z: 5.8, yaw: QUARTER_TURN * shuttle(seconds, 6) }) },
  },
  {
    name: 'Sliding door',
    fixed: doorway(),
    moving: { mesh: doorLeaf(), pose: (seconds) => ({ x: 2 * shuttle(seconds, 5) - 1, z: 5.8 }) },
  },
  {
    name: 'Press',
    fixed: [...gateposts(6, 4), box({ y: 4, z: 6, width: 5, height: 0.4, depth: 0.4, surface: stone })],
    moving: {
      mesh: box({ width: 4, height: 0.6, depth: 3, surface: metal }),
      pose: (seconds) => ({ y: 3.2 - 2.5 * shuttle(seconds, 7), z: 6 }),
    },
  },
  { name: 'Triggers', fixed: gateposts(4, 2.6) },
];

/** Takes a pose in a bay to the course. `side` is 1 for the row at +Z, and -1 for the row that faces it. */
function inBay(column: number, side: number, pose: Placement): Required<Placement> {
  const { x = 0, y = 0, z = 0, yaw = 0 } = pose;
  return {
    x: inRow(column, BAYS_IN_ROW, BAY.width) + side * x,
    y,
    z: side * (AVENUE_WIDTH / 2 + z),
    yaw: side > 0 ? yaw : yaw + Math.PI,
  };
}

/** An obstacle course with one labelled station for each thing that a character can meet. */
export function createCourse(): Sample {
  const parts = [yard(BAYS_IN_ROW * BAY.width + 2, 2 * BAY.depth + AVENUE_WIDTH)];
  const sample = createSample({ mesh: parts[0], start: { x: inRow(0, BAYS_IN_ROW, BAY.width), y: 0, z: 0 } });
  const spot = (column: number, side: number, y: number, along: number) => {
    const { x, z } = inBay(column, side, { z: along });
    return { x, y, z };
  };
  for (const [side, stations] of [
    [1, walkingStations()],
    [-1, machineStations()],
  ] as const) {
    stations.forEach(({ name, fixed = [], moving }, column) => {
      parts.push(merge(fixed, inBay(column, side, {})));
      sample.labels.push({ text: name, ...spot(column, side, 0, 0.5) });
      if (moving)
        sample.movingParts.push({
          name,
          mesh: moving.mesh,
          pose: (seconds) => inBay(column, side, moving.pose(seconds)),
        });
    });
  }
  sample.triggers.push(
    { name: 'Gate', shape: 'box', ...spot(7, -1, 1.3, 4), width: 4.2, height: 2.6, depth: 0.4 },
    { name: 'Goal', shape: 'sphere', ...spot(7, -1, 1, 9), radius: 1.5 },
  );
  return { ...sample, mesh: merge(parts) };
}
