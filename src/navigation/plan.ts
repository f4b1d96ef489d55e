import { nextEdge } from './cells.js';
import { type NavMesh, NO_CELL } from './navMesh.js';

/** The way to one cell from everywhere: the edge by which to leave each cell, or -1. */
export type Plan = Int32Array;

/** Spreads out from the goal, nearest cell first. A cell is measured from the point at which the way leaves it. */
export function createPlan(navMesh: NavMesh, goal: number): Plan {
  const { firstEdge, corners, across, centres } = navMesh;
  const count = firstEdge.length - 1;
  const exits = new Int32Array(count).fill(-1);
  const metres = new Float64Array(count).fill(Number.POSITIVE_INFINITY);
  const isDone = new Uint8Array(count);
  const points = centres.slice();
  const open: Entry[] = [{ cell: goal, metres: 0 }];
  metres[goal] = 0;
  while (open.length > 0) {
    const { cell } = takeNearest(open);
    if (isDone[cell]) continue;
    isDone[cell] = 1;
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      const other = across[edge];
      if (other === NO_CELL || isDone[other]) continue;
      const end = nextEdge(navMesh, cell, edge);
      const edgeX = corners[3 * end] - corners[3 * edge];
      const edgeZ = corners[3 * end + 2] - corners[3 * edge + 2];
      const fromX = points[3 * cell] - corners[3 * edge];
      const fromZ = points[3 * cell + 2] - corners[3 * edge + 2];
      const share = Math.max(0.1, Math.min(0.9, (fromX * edgeX + fromZ * edgeZ) / (edgeX * edgeX + edgeZ * edgeZ)));
      const wayX = share * edgeX - fromX;
      const wayZ = share * edgeZ - fromZ;
      const total = metres[cell] + Math.sqrt(wayX * wayX + wayZ * wayZ);
      if (!(total < metres[other])) continue;
      metres[other] = total;
      points[3 * other] = points[3 * cell] + wayX;
      points[3 * other + 2] = points[3 * cell + 2] + wayZ;
      exits[other] = across.indexOf(cell, firstEdge[other]);
      addEntry(open, { cell: other, metres: total });
    }
  }
  return exits;
}

// The open cells are a binary heap.

interface Entry {
  cell: number;
  metres: number;
}

function addEntry(heap: Entry[], entry: Entry): void {
  let at = heap.length;
  for (; at > 0 && heap[(at - 1) >> 1].metres > entry.metres; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = entry;
}

function takeNearest(heap: Entry[]): Entry {
  const nearest = heap[0];
  const last = heap.pop() as Entry;
  let at = 0;
  for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1].metres < heap[child].metres) child++;
    if (heap[child].metres >= last.metres) break;
    heap[at] = heap[child];
  }
  if (heap.length > 0) heap[at] = last;
  return nearest;
}
