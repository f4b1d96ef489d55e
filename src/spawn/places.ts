import { Mode } from '../../components/collider.js';
import type { Vector } from '../../levels/mesh.js';
import { Point } from '../../levels/probe.js';
import { SKIN } from '../../systems/body/body.js';
import {
  addToGrid,
  CYLINDER,
  Cylinder,
  clearGrid,
  Grid,
  HIGH,
  LOW,
  RADIUS,
  searchGrid,
  X,
  Z,
} from '../../systems/state/grid.js';
import { listRoster } from '../../systems/state/roster.js';
import type { Characters } from '../../systems/world.js';
import { type ColliderSettings, writeCollider } from '../character.js';
import { clearFields } from '../fields.js';
import { drawPoint, type Floors } from './floors.js';
import { hasRoom, STAND_IN } from './room.js';

/** Where one character will stand, and its shape. */
export interface Place extends Vector {
  collider: ColliderSettings;
}

export interface PlaceRequest {
  count: number;
  floors: Floors;
  random: () => number;
  drawCollider: () => ColliderSettings;
  /** Metres: the largest radius that `drawCollider` gives. */
  widest: number;
  where: ((point: Vector) => boolean) | undefined;
}

/** After this many spots in a row have failed, the floors are full. */
const MOST_FAILURES = 5000;
/** Metres, and tiles a side before they wrap round. */
const TILE = 4;
const TILES = 1024;

const spot = new Point();
const space = new Cylinder();

/** Finds up to `count` places, one after another, so a smaller count finds the first of the same places. */
export function findPlaces(characters: Characters, request: PlaceRequest): Place[] {
  const { Position, Collider, internal } = characters;
  const { count, floors, random, drawCollider, widest, where } = request;
  const present = listRoster(internal.colliders).filter((eid) => Collider.mode[eid] !== Mode.Disabled);
  const taken = new Grid(1 + present.length + count);
  clearGrid(taken, present.length + count);
  taken.widest = 0;
  taken.cellsPerMetre = 1 / (4 * widest);
  present.forEach((eid, index) => {
    fitSpace(
      { x: Position.x[eid], y: Position.y[eid], z: Position.z[eid] },
      Collider.radius[eid],
      Collider.height[eid],
    );
    takeSpace(taken, 1 + index);
  });

  const places: Place[] = [];
  let collider = drawCollider();
  writeCollider(characters, STAND_IN, collider);
  for (let failures = 0; places.length < count && failures < MOST_FAILURES && floors.count > 0; failures++) {
    drawPoint(floors, random, spot);
    fitSpace(spot, collider.radius, collider.height);
    if (searchGrid(taken, space) > 0 || !fits(characters)) continue;
    const place = { x: spot.x, y: spot.y, z: spot.z, collider };
    if (where && !where(place)) continue;
    takeSpace(taken, present.length + places.push(place));
    collider = drawCollider();
    if (collider !== place.collider) writeCollider(characters, STAND_IN, collider);
    failures = 0;
  }
  Position.x[STAND_IN] = Position.y[STAND_IN] = Position.z[STAND_IN] = 0;
  clearFields(Collider, STAND_IN);
  return places;
}

function fits(characters: Characters): boolean {
  const { Position } = characters;
  Position.x[STAND_IN] = spot.x;
  Position.y[STAND_IN] = spot.y;
  Position.z[STAND_IN] = spot.z;
  return hasRoom(characters);
}

function fitSpace({ x, y, z }: Vector, radius: number, height: number): void {
  space.x = x;
  space.z = z;
  space.radius = radius + SKIN;
  space.low = y;
  space.high = y + height;
}

function takeSpace(grid: Grid, row: number): void {
  const at = row * CYLINDER;
  grid.cylinders[at + X] = space.x;
  grid.cylinders[at + Z] = space.z;
  grid.cylinders[at + RADIUS] = space.radius;
  grid.cylinders[at + LOW] = space.low;
  grid.cylinders[at + HIGH] = space.high;
  if (space.radius > grid.widest) grid.widest = space.radius;
  addToGrid(grid, row);
}

/** The indices of `places`, tile by tile. Ids are dealt in this order: a tick is faster when neighbours have near ids. */
export function orderByPlace(places: Place[]): Uint32Array {
  const tileOf = (metres: number): number => Math.floor(metres / TILE) & (TILES - 1);
  const keys = new Float64Array(places.length);
  places.forEach(({ x, z }, index) => {
    keys[index] = (tileOf(z) * TILES + tileOf(x)) * places.length + index;
  });
  return new Uint32Array(keys.sort().map((key) => key % places.length));
}
