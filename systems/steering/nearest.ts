import { Mode } from '../../components/collider.js';
import { canCollide } from '../crowd/neighbours.js';
import { current } from '../state/current.js';
import { addToGrid, CYLINDER, Cylinder, clearGrid, HIGH, LOW, RADIUS, searchGrid, X, Z } from '../state/grid.js';
import { listRoster } from '../state/roster.js';
import { walkersOf } from '../state/walkers.js';
import { walker } from './walker.js';

/** How many neighbours a walker minds. */
const MOST_NEAREST = 6;
/** Metres from its skin to theirs: behind it, ahead when it is slow, and ahead at most. */
const HINDSIGHT = 0.6;
const LEAST_SIGHT = 1;
const MOST_SIGHT = 5;
/** It sees further by what it covers in this many seconds. */
const SIGHT_TIME = 0.5;
const CELLS_PER_METRE = 0.6;
/** Up to this many characters are stepped faster by filing only those in sight. */
const FEW = 8;

/** The result of `findNearest`, nearest first, and the metres of gap to each. */
export const nearest = new Int32Array(MOST_NEAREST + 1);
export const gaps = new Float64Array(MOST_NEAREST + 1);

const view = new Cylinder();

/** Lists the characters that could get in the walker's way. Returns how many. */
export function findNearest(): number {
  const { Collider, internal } = current.characters;
  const { eid, x, z, radius } = walker;
  walker.sight = Math.min(LEAST_SIGHT + SIGHT_TIME * walker.speed, MOST_SIGHT);
  view.x = x + (walker.headingX * (walker.sight - HINDSIGHT)) / 2;
  view.z = z + (walker.headingZ * (walker.sight - HINDSIGHT)) / 2;
  view.radius = radius + (walker.sight + HINDSIGHT) / 2;
  view.low = walker.y;
  view.high = walker.y + Collider.height[eid];
  if (!walkersOf(internal).hasGrid) fillGrid();
  return pickNearest(searchGrid(internal.grid, view));
}

/** Picks from the first `total` in `grid.found`. Returns how many. */
function pickNearest(total: number): number {
  const { Steering, internal } = current.characters;
  const { cylinders, found } = internal.grid;
  const { eid, x, z, radius } = walker;
  let count = 0;
  for (let index = 0; index < total; index++) {
    const other = found[index];
    const wayX = cylinders[other * CYLINDER + X] - x;
    const wayZ = cylinders[other * CYLINDER + Z] - z;
    const gap = Math.sqrt(wayX * wayX + wayZ * wayZ) - radius - cylinders[other * CYLINDER + RADIUS];
    if (count === MOST_NEAREST && gap > gaps[count - 1]) continue;
    if (other === eid || other === Steering.target[eid] || !canCollide(current.characters, eid, other)) continue;
    let rank = count;
    for (; rank > 0 && (gaps[rank - 1] > gap || (gaps[rank - 1] === gap && nearest[rank - 1] > other)); rank--) {
      gaps[rank] = gaps[rank - 1];
      nearest[rank] = nearest[rank - 1];
    }
    gaps[rank] = gap;
    nearest[rank] = other;
    if (count < MOST_NEAREST) count++;
  }
  return count;
}

function fillGrid(): void {
  const { Position, Collider, active, internal } = current.characters;
  const { grid } = internal;
  const { cylinders } = grid;
  const everyone = listRoster(internal.colliders);
  const isPartial = active.length <= FEW;
  walkersOf(internal).hasGrid = !isPartial;
  // This is the crowd's own grid, so its claims have to be staked afresh.
  internal.hasLinks = false;
  clearGrid(grid, isPartial ? FEW : everyone.length);
  grid.cellsPerMetre = CELLS_PER_METRE;
  grid.widest = 0;
  for (let index = 0; index < everyone.length; index++) {
    const eid = everyone[index];
    const radius = Collider.radius[eid];
    if (isPartial && Math.abs(Position.x[eid] - view.x) > view.radius + radius) continue;
    if (Collider.mode[eid] === Mode.Disabled) continue;
    const at = eid * CYLINDER;
    cylinders[at + X] = Position.x[eid];
    cylinders[at + Z] = Position.z[eid];
    cylinders[at + RADIUS] = radius;
    cylinders[at + LOW] = Position.y[eid];
    cylinders[at + HIGH] = Position.y[eid] + Collider.height[eid];
    if (radius > grid.widest) grid.widest = radius;
    addToGrid(grid, eid);
  }
}
