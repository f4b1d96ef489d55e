import { type BuiltMesh, box, merge, stairs } from '../builder.js';
import { checkInteger } from '../check.js';
import {
  type Between,
  createBetween,
  DOOR,
  enclosure,
  inRow,
  partition,
  QUARTER_TURN,
  WALL_THICKNESS,
  yard,
} from './kit.js';
import { createSample, type Label, type Sample, type SampleOptions, Surface } from './sample.js';

/** What `createBuilding` takes. */
export interface BuildingOptions extends SampleOptions {
  /** Storeys under the roof terrace, 1 to 50. Default 4. */
  storeys?: number;
}

// Metres. A hall runs along X, with a row of rooms on either side and the stairs in its middle.
const ROOMS_IN_ROW = 5;
const ROOM = { width: 7, depth: 7 };
const HALL_DEPTH = 7;
const WIDTH = ROOMS_IN_ROW * ROOM.width;
const DEPTH = 2 * ROOM.depth + HALL_DEPTH;
const STOREY = 3.24;
const SLAB = 0.24;
const FLIGHT = { width: 2.4, depth: 5.4, height: STOREY, steps: 18, surface: Surface.Stone };
/** From the middle of the hall to the first step. */
const FLIGHT_START = 4;

/** The room behind the front door has no number. */
const isLobby = (storey: number, side: number, column: number): boolean => storey === 0 && side < 0 && column === 2;

/** The slab under a storey, around the well of the flight that arrives at +X. The well is railed on three sides. */
function slabAroundWell(surface: number): BuiltMesh {
  const [near, far] = [FLIGHT_START, FLIGHT_START + FLIGHT.depth];
  const slab = { y: -SLAB, height: SLAB, surface };
  const rail = { height: 1.1, surface: Surface.Metal };
  return merge([
    box({ ...slab, x: (near - WIDTH / 2) / 2, width: near + WIDTH / 2, depth: FLIGHT.width }),
    box({ ...slab, x: (far + WIDTH / 2) / 2, width: WIDTH / 2 - far, depth: FLIGHT.width }),
    box({ ...rail, x: near - 0.05, width: 0.1, depth: FLIGHT.width + 0.2 }),
    ...[-1, 1].flatMap((side) => [
      box({ ...slab, z: (side * (DEPTH + FLIGHT.width)) / 4, width: WIDTH, depth: (DEPTH - FLIGHT.width) / 2 }),
      box({ ...rail, x: (near + far) / 2, z: side * (FLIGHT.width / 2 + 0.05), width: FLIGHT.depth, depth: 0.1 }),
    ]),
  ]);
}

/** A room with a door to the hall, perhaps one to its neighbour, and a desk clear of both. */
function room(side: number, column: number, between: Between): BuiltMesh {
  const height = STOREY - SLAB;
  const desk = { x: between(1.6, 2) * (between(0, 1) < 0.5 ? -1 : 1), z: 2.3 * side, yaw: between(-0.2, 0.2) };
  const parts = [
    partition({ z: (-side * ROOM.depth) / 2, width: ROOM.width, height, door: DOOR.width }),
    box({ ...desk, width: between(1.2, 2), height: 0.75, depth: 0.8, surface: Surface.Fabric }),
  ];
  const door = between(0, 1) < 0.5 ? DOOR.width : 0;
  if (column > 0)
    parts.push(partition({ x: -ROOM.width / 2, width: ROOM.depth - WALL_THICKNESS, height, door, yaw: QUARTER_TURN }));
  return merge(parts);
}

/** Storeys of rooms along a hall, joined by stairs up to a roof terrace. Every room can be reached from the garden. */
export function createBuilding({ seed = 1, storeys = 4 }: BuildingOptions = {}): Sample {
  checkInteger('createBuilding: storeys', storeys, 1, 50);
  const between = createBetween(seed);
  const doorstep = 0.15;
  const outline = { width: WIDTH, depth: DEPTH };
  const parts = [
    yard(WIDTH + 16, DEPTH + 16, Surface.Grass),
    box({ ...outline, height: doorstep, surface: Surface.Wood }),
  ];
  const labels: Label[] = [];
  for (let storey = 0; storey < storeys; storey++) {
    const y = doorstep + storey * STOREY;
    const flight = stairs({ ...FLIGHT, x: FLIGHT_START + FLIGHT.depth / 2, yaw: QUARTER_TURN });
    const slabAbove = merge([slabAroundWell(storey === storeys - 1 ? Surface.Paving : Surface.Wood)], { y: STOREY });
    // Flights take turns at the two ends of the hall, so that none stands over the well of the last.
    parts.push(merge([flight, slabAbove], { y, yaw: (storey % 2) * Math.PI }));
    parts.push(enclosure({ ...outline, y, height: STOREY, door: storey === 0 ? 2.4 : 0 }));
    for (const side of [-1, 1]) {
      for (let column = 0; column < ROOMS_IN_ROW; column++) {
        const centre = { x: inRow(column, ROOMS_IN_ROW, ROOM.width), y, z: (side * (HALL_DEPTH + ROOM.depth)) / 2 };
        const number = 100 * (storey + 1) + 2 * column + (side < 0 ? 1 : 2);
        parts.push(merge([room(side, column, between)], centre));
        labels.push({ text: isLobby(storey, side, column) ? 'Lobby' : `Room ${number}`, ...centre });
      }
    }
  }
  const roof = doorstep + storeys * STOREY;
  parts.push(enclosure({ ...outline, y: roof, height: 1.1 }));
  labels.push({ text: 'Roof terrace', x: 0, y: roof, z: 0 });
  return createSample({ mesh: merge(parts), start: { x: 0, y: 0, z: -DEPTH / 2 - 4 }, labels });
}
