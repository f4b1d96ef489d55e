import type { Vector } from '../../levels/mesh.js';
import { Point } from '../../levels/probe.js';
import { nextEdge } from './cells.js';
import { type NavMesh, NO_CELL } from './navMesh.js';
import type { Plan } from './plan.js';

/** A corner of the way, and the cell that it leads into. */
class Corner extends Point {
  cell = NO_CELL;
}

/** A walker looks through no more than this many edges. */
const MOST_EDGES = 16;
/** The berth that it gives a corner, so that a crowd does not all make for one spot: at most this many radii... */
const BERTH_RADII = 3;
/** ...this share of the edge, and this share of its own distance. */
const BERTH_OF_EDGE = 0.4;
const BERTH_OF_DISTANCE = 0.4;

/** The result of `findCorner`. Its cell is `NO_CELL` if the goal is in sight. */
export const corner = new Corner();
const left = new Corner();
const right = new Corner();
const newLeft = new Corner();
const newRight = new Corner();

/** Looks from a point of a cell through the plan's edges, narrowing the view, up to the first corner that hides the rest. */
export function findCorner(navMesh: NavMesh, plan: Plan, start: number, eye: Vector, goal: Vector): void {
  let cell = start;
  for (let count = 0; count < MOST_EDGES; count++) {
    const edge = plan[cell];
    if (edge < 0) {
      setCorner(newLeft, goal, NO_CELL);
      setCorner(newRight, goal, NO_CELL);
    } else {
      const end = nextEdge(navMesh, cell, edge);
      cell = navMesh.across[edge];
      placeCorner(navMesh, edge, end, eye, newLeft);
      placeCorner(navMesh, end, edge, eye, newRight);
      newLeft.cell = newRight.cell = cell;
    }
    const hiding =
      count === 0
        ? undefined
        : isLeftOf(newRight, left, eye)
          ? left
          : isLeftOf(right, newLeft, eye)
            ? right
            : undefined;
    if (hiding || edge < 0) {
      setCorner(corner, hiding ?? goal, hiding?.cell ?? NO_CELL);
      return;
    }
    if (count === 0 || !isLeftOf(newLeft, left, eye)) setCorner(left, newLeft, cell);
    if (count === 0 || !isLeftOf(right, newRight, eye)) setCorner(right, newRight, cell);
  }
  setCorner(corner, left, left.cell);
}

function setCorner(target: Corner, { x, y, z }: Vector, cell: number): void {
  target.x = x;
  target.y = y;
  target.z = z;
  target.cell = cell;
}

/** Puts `target` at one end of an edge, moved towards the other by the berth. */
function placeCorner({ corners, radius }: NavMesh, near: number, far: number, eye: Vector, target: Corner): void {
  const x = corners[3 * near];
  const y = corners[3 * near + 1];
  const z = corners[3 * near + 2];
  const edgeX = corners[3 * far] - x;
  const edgeZ = corners[3 * far + 2] - z;
  const distance = Math.sqrt((x - eye.x) * (x - eye.x) + (z - eye.z) * (z - eye.z));
  const berth = Math.min(BERTH_RADII * radius, BERTH_OF_DISTANCE * distance);
  const share = Math.min(BERTH_OF_EDGE, berth / Math.sqrt(edgeX * edgeX + edgeZ * edgeZ));
  target.x = x + share * edgeX;
  target.y = y + share * (corners[3 * far + 1] - y);
  target.z = z + share * edgeZ;
}

/** "Left" is the side on which an edge starts, as seen from inside its cell. */
function isLeftOf(a: Vector, b: Vector, eye: Vector): boolean {
  return (a.x - eye.x) * (b.z - eye.z) < (a.z - eye.z) * (b.x - eye.x);
}
