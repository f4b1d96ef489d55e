import { Box } from './box.js';
import { measureTriangle, separation, spine } from './distance.js';
import type { Level } from './level.js';
import type { Pose } from './pose.js';
import { BRANCH, ITEM, NODE, overlapsNode, SKIP } from './tree.js';
import { boundVolume, Volume } from './volume.js';

const local = new Volume();
const bounds = new Box();
/** A triangle's x, y, z for each corner, in the box's frame, and the box's half sizes. */
const corners = new Float64Array(9);
const half = new Float64Array(3);

/** Whether a sphere, or a box with no radius, touches a triangle of a level that stands at `pose`. */
export function overlapsLevel(level: Level, pose: Pose, volume: Volume): boolean {
  const { links } = level.tree;
  const meetsTriangle = volume.radius > 0 ? sphereMeetsTriangle : boxMeetsTriangle;
  volumeToLocal(pose, volume);
  boundVolume(local, bounds);
  for (let node = 0; node < links.length; ) {
    const isNear = overlapsNode(level.tree, node, bounds);
    if (isNear && links[node + ITEM] !== BRANCH && meetsTriangle(level, links[node + ITEM])) return true;
    node = isNear ? node + NODE : links[node + SKIP];
  }
  return false;
}

function volumeToLocal({ x, y, z, cos, sin }: Pose, volume: Volume): void {
  local.x = cos * (volume.x - x) - sin * (volume.z - z);
  local.y = volume.y - y;
  local.z = sin * (volume.x - x) + cos * (volume.z - z);
  local.cos = volume.cos * cos + volume.sin * sin;
  local.sin = volume.sin * cos - volume.cos * sin;
  local.halfX = half[0] = volume.halfX;
  local.halfY = half[1] = volume.halfY;
  local.halfZ = half[2] = volume.halfZ;
  local.radius = volume.radius;
}

function sphereMeetsTriangle(level: Level, triangle: number): boolean {
  spine.x = local.x;
  spine.z = local.z;
  spine.low = spine.high = local.y;
  measureTriangle(level, triangle);
  return separation.distance <= local.radius;
}

/** They meet unless one of 13 axes parts them: the box's three, the face's normal, or an edge across a box's axis. */
function boxMeetsTriangle({ positions, indices, normals }: Level, triangle: number): boolean {
  const { cos, sin } = local;
  for (let corner = 0; corner < 3; corner++) {
    const at = 3 * indices[3 * triangle + corner];
    const x = positions[at] - local.x;
    const z = positions[at + 2] - local.z;
    corners[3 * corner] = cos * x - sin * z;
    corners[3 * corner + 1] = positions[at + 1] - local.y;
    corners[3 * corner + 2] = sin * x + cos * z;
  }
  const faceX = cos * normals[3 * triangle] - sin * normals[3 * triangle + 2];
  const faceY = normals[3 * triangle + 1];
  const faceZ = sin * normals[3 * triangle] + cos * normals[3 * triangle + 2];
  const faceReach = Math.abs(faceX) * half[0] + Math.abs(faceY) * half[1] + Math.abs(faceZ) * half[2];
  if (Math.abs(faceX * corners[0] + faceY * corners[1] + faceZ * corners[2]) > faceReach) return false;
  return !isPartedAbout(0) && !isPartedAbout(1) && !isPartedAbout(2);
}

/** Tries one of the box's axes, and the three edges' normals as seen along it. */
function isPartedAbout(axis: number): boolean {
  if (Math.min(corners[axis], corners[3 + axis], corners[6 + axis]) > half[axis]) return true;
  if (Math.max(corners[axis], corners[3 + axis], corners[6 + axis]) < -half[axis]) return true;
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  for (let from = 0; from < 9; from += 3) {
    const to = (from + 3) % 9;
    const opposite = (from + 6) % 9;
    const normalU = corners[from + v] - corners[to + v];
    const normalV = corners[to + u] - corners[from + u];
    const edgeSide = normalU * corners[from + u] + normalV * corners[from + v];
    const cornerSide = normalU * corners[opposite + u] + normalV * corners[opposite + v];
    const reach = Math.abs(normalU) * half[u] + Math.abs(normalV) * half[v];
    if (Math.min(edgeSide, cornerSide) > reach || Math.max(edgeSide, cornerSide) < -reach) return true;
  }
  return false;
}
