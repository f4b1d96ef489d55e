import type { Level } from '../level.js';
import { type Probe, signOf } from '../probe.js';
import { overlapsFootprint, packQuery } from './footprint.js';
import { PLANE_MARGIN } from './queries.js';
import { FLOOR, Floor, HEADER, Header, SLOT, type Vicinity, WALL, Wall } from './slots.js';

/** A lane is this much wider, to each side, for each metre of its length. */
export const LANE_SPREAD = 0.1;

/**
 * A narrow wedge of one floor triangle, ahead of a walker, in which every query is sure to find that floor and nothing
 * else. Each thing that could end it is a straight line or a plane, so its length is the least of some quotients.
 */
export class Lane {
  /** The floor, and the height of the soles on it at the tip of the wedge. */
  triangle = 0;
  soles = 0;
  /** The way ahead, as a unit vector. */
  aheadX = 0;
  aheadZ = 0;
  /** Metres: the longest stride that will be taken in it, and how far above the soles the ray starts. */
  stride = 0;
  rayHeight = 0;
  /** The results of `surveyLane`: its length in metres, and how fast the floor can rise and fall along it. */
  length = 0;
  mostRise = 0;
  mostFall = 0;
}

/** Stands in for a rate of zero, so that a quotient is huge but keeps its sign. */
const NEVER = 1e-12;
/** Metres, or square metres: more than any rounding. */
const ROUNDING = 1e-8;

/**
 * Measures the lane that starts under `probe`, which is the spheres of one who stands on `lane.triangle`. Returns
 * false if it is too short for two strides like the last, `probe.moveX` and `moveZ`.
 */
export function surveyLane(
  vicinity: Vicinity,
  owner: number,
  stamp: number,
  level: Level,
  probe: Probe,
  lane: Lane,
): boolean {
  if (vicinity.words[owner * SLOT + Header.Stamp] !== stamp) return false;
  const { normals } = level;
  const { triangle, aheadX, aheadZ } = lane;
  const shortest = 2 * (probe.moveX * aheadX + probe.moveZ * aheadZ);
  lane.length = Number.MAX_VALUE;
  endAtEdge(level, triangle, probe, lane);
  if (!(lane.length > shortest)) return false;

  const slopeX = -normals[3 * triangle] / normals[3 * triangle + 1];
  const slopeZ = -normals[3 * triangle + 2] / normals[3 * triangle + 1];
  const sideSlope = LANE_SPREAD * Math.abs(slopeX * aheadZ - slopeZ * aheadX);
  lane.mostRise = Math.max(0, sideSlope + slopeX * aheadX + slopeZ * aheadZ);
  lane.mostFall = Math.max(0, sideSlope - slopeX * aheadX - slopeZ * aheadZ);
  if ((Math.abs(slopeX) + Math.abs(slopeZ)) * lane.stride > lane.rayHeight) return false;

  endAtRegion(vicinity, owner * SLOT, probe, lane);
  endAtWalls(vicinity, owner * SLOT, probe, lane);
  if (lane.length > shortest) endAtOtherFloors(vicinity, owner * SLOT, level, probe, lane);
  return lane.length > shortest;
}

function endAtRegion({ floats }: Vicinity, slot: number, probe: Probe, lane: Lane): void {
  const { aheadX, aheadZ, soles } = lane;
  const reach = probe.radius + PLANE_MARGIN;
  const roomX = floats[slot + Header.HalfX] - reach;
  const roomZ = floats[slot + Header.HalfZ] - reach;
  const x = probe.x - floats[slot + Header.CentreX];
  const z = probe.z - floats[slot + Header.CentreZ];
  const spreadX = LANE_SPREAD * Math.abs(aheadZ);
  const spreadZ = LANE_SPREAD * Math.abs(aheadX);
  const roomAbove = Math.min(
    floats[slot + Header.WallsHigh] - probe.high - reach,
    floats[slot + Header.FloorsHigh] - soles - lane.rayHeight,
  );
  const roomBelow = Math.min(
    probe.low - reach - floats[slot + Header.WallsLow],
    soles - floats[slot + Header.FloorsLow],
  );
  lane.length = Math.min(
    lane.length,
    (roomX - x) / Math.max(spreadX + aheadX, NEVER),
    (roomX + x) / Math.max(spreadX - aheadX, NEVER),
    (roomZ - z) / Math.max(spreadZ + aheadZ, NEVER),
    (roomZ + z) / Math.max(spreadZ - aheadZ, NEVER),
    roomAbove / Math.max(lane.mostRise, NEVER),
    roomBelow / Math.max(lane.mostFall, NEVER),
  );
}

function endAtWalls({ floats, words }: Vicinity, slot: number, probe: Probe, lane: Lane): void {
  const { aheadX, aheadZ, mostRise, mostFall } = lane;
  const halfSpine = (probe.high - probe.low) / 2;
  const x = probe.x - floats[slot + Header.CentreX];
  const y = probe.low + halfSpine - floats[slot + Header.WallsLow];
  const z = probe.z - floats[slot + Header.CentreZ];
  const reach = probe.radius + PLANE_MARGIN * (1 + probe.radius);
  let { length } = lane;
  for (let wall = words[slot + Header.FloorsEnd], end = words[slot + Header.WallsEnd]; wall < end; wall += WALL) {
    const normalX = floats[wall + Wall.NormalX];
    const normalY = floats[wall + Wall.NormalY];
    const normalZ = floats[wall + Wall.NormalZ];
    const distance =
      normalX * x + normalY * y + normalZ * z - Math.abs(normalY) * halfSpine - floats[wall + Wall.Offset];
    const across = LANE_SPREAD * Math.abs(normalX * aheadZ - normalZ * aheadX) - normalX * aheadX - normalZ * aheadZ;
    // A stride goes across first and then up or down, so moving away one way makes up for nothing the other way.
    const closing = Math.max(across, NEVER) + Math.max(normalY * mostFall, -normalY * mostRise);
    length = Math.min(length, (distance - reach) / closing);
  }
  lane.length = length;
}

function endAtOtherFloors({ floats, words }: Vicinity, slot: number, level: Level, probe: Probe, lane: Lane): void {
  const cellsPerMetre = floats[slot + Header.CellsPerMetre];
  const x = probe.x - floats[slot + Header.CentreX] + floats[slot + Header.HalfX] - floats[slot + Header.Inset];
  const z = probe.z - floats[slot + Header.CentreZ] + floats[slot + Header.HalfZ] - floats[slot + Header.Inset];
  const { aheadX, aheadZ, length } = lane;
  const spreadX = LANE_SPREAD * Math.abs(aheadZ);
  const spreadZ = LANE_SPREAD * Math.abs(aheadX);
  const query = packQuery(
    ((x + Math.min(aheadX - spreadX, 0) * length) * cellsPerMetre) | 0,
    ((z + Math.min(aheadZ - spreadZ, 0) * length) * cellsPerMetre) | 0,
    ((x + Math.max(aheadX + spreadX, 0) * length) * cellsPerMetre) | 0,
    ((z + Math.max(aheadZ + spreadZ, 0) * length) * cellsPerMetre) | 0,
  );
  for (let floor = slot + HEADER, end = words[slot + Header.FloorsEnd]; floor < end; floor += FLOOR) {
    const item = words[floor + Floor.Item];
    if (item === lane.triangle || !overlapsFootprint(query, words[floor + Floor.Footprint])) continue;
    if (item < 0) lane.length = 0;
    else if (mayOutrank(level, item, probe, lane)) endAtEdge(level, item, probe, lane);
  }
}

/** Whether the ray could prefer another triangle to the lane's, somewhere along it. */
function mayOutrank({ positions, indices, normals }: Level, other: number, probe: Probe, lane: Lane): boolean {
  const aY = positions[3 * indices[3 * other] + 1];
  const bY = positions[3 * indices[3 * other + 1] + 1];
  const cY = positions[3 * indices[3 * other + 2] + 1];
  const isLevelWith = aY === lane.soles && bY === aY && cY === aY && lane.mostRise + lane.mostFall === 0;
  if (isLevelWith) return other < lane.triangle;
  const isBelow = Math.max(aY, bY, cY) < lane.soles - lane.mostFall * lane.length - ROUNDING;
  return !isBelow && Math.abs(normals[3 * other + 1]) >= probe.minUp;
}

/** Ends the lane where it could first leave its own triangle, or enter another. */
function endAtEdge({ positions, indices, normals }: Level, triangle: number, probe: Probe, lane: Lane): void {
  const { aheadX, aheadZ } = lane;
  const isOwn = triangle === lane.triangle;
  // This makes each edge's function positive on the side where the lane has to stay.
  const side = signOf(normals[3 * triangle + 1] > 0) * signOf(!isOwn);
  let first = Number.MAX_VALUE;
  let last = 0;
  let from = 3 * indices[3 * triangle + 2];
  for (let corner = 0; corner < 3; corner++) {
    const to = 3 * indices[3 * triangle + corner];
    const edgeX = side * (positions[to] - positions[from]);
    const edgeZ = side * (positions[to + 2] - positions[from + 2]);
    const margin = edgeX * (probe.z - positions[from + 2]) - edgeZ * (probe.x - positions[from]) - ROUNDING;
    const closing = LANE_SPREAD * Math.abs(edgeX * aheadX + edgeZ * aheadZ) - edgeX * aheadZ + edgeZ * aheadX;
    const crossing = margin / Math.max(closing, NEVER);
    first = Math.min(first, crossing);
    last = Math.max(last, crossing);
    from = to;
  }
  // It leaves by the first edge that it crosses, and is not in until it has crossed the last.
  lane.length = Math.min(lane.length, isOwn ? first : last);
}
