import { Mode } from '../../components/collider.js';
import { current } from '../state/current.js';
import {
  addToGrid,
  CYLINDER,
  Cylinder,
  clearGrid,
  HIGH,
  LOW,
  RADIUS,
  readCylinder,
  searchGrid,
  X,
  Z,
} from '../state/grid.js';
import { doubled } from '../state/idList.js';
import { Presence } from '../state/internal.js';
import { listRoster } from '../state/roster.js';
import type { Characters } from '../world.js';

// Each character claims the cylinder that it expects to stay in this tick, and two whose claims overlap are linked.
// One that has to go further widens its claim first. So whoever a character can meet is on its list, unless both are in
// a heap of bad spawns.

/** The offset of a link's second word, which leads to the next link, or is 0. */
export const NEXT = 1;
/** Metres added to a claim, for the gap that characters keep. */
export const CLAIM_MARGIN = 0.01;
/** A claim up to this many times the mean is typical, and sets the size of the cells. */
const TYPICAL = 1.25;
/** Up to this many characters are stepped faster by looking through everyone than by filling the whole grid. */
const FEW = 8;
/** A list longer than this, as a `dt` of seconds gives, is linked faster if it is sorted first. */
const MOST_UNSORTED = 64;
/** One with more neighbours than this may be in a heap of bad spawns. */
const CRAMMED = 12;
/** There it is linked to the first few and to an even sample of the rest, or the links would grow with the heap's square. */
const FIRST_FEW = 2;
const SAMPLE = 4;
/** Square radii. Two who are nearer than this overlap by over a quarter of a radius, which only a bad spawn does. */
const HEAPED = 3;

/** Sums over the claims' radii. As locals of a long loop that is entered once a tick, they would be allocated. */
class Tally {
  count = 0;
  total = 0;
  widest = 0;
  /** Those up to this wide are in the grid. */
  filed = 0;
}

const tally = new Tally();
const claim = new Cylinder();

/** Whether the layers and masks of two characters let them collide. */
export function canCollide({ Collider }: Characters, a: number, b: number): boolean {
  return (Collider.mask[a] & Collider.layer[b]) !== 0 && (Collider.mask[b] & Collider.layer[a]) !== 0;
}

export function linkNeighbours(): void {
  const { active, internal } = current.characters;
  const { grid, presence } = internal;
  const isPartial = internal.only !== undefined && active.length <= FEW;
  const members = isPartial ? active : listRoster(internal.colliders);
  internal.hasLinks = true;
  internal.isGridPartial = isPartial;
  internal.linksEnd = 2;
  if (isPartial) presence.fill(0, 0, internal.colliders.top);

  tally.count = tally.total = tally.widest = tally.filed = 0;
  stakeClaims(members, 0, members.length);
  clearGrid(grid, members.length);
  grid.widest = tally.count > 0 ? Math.min(tally.widest, (TYPICAL * tally.total) / tally.count) : 1;
  // A typical search then covers two cells each way.
  grid.cellsPerMetre = 1 / (4 * grid.widest);
  // Giants and sprinters go in last, narrow before wide, so that no search is longer than its own claim needs.
  while (tally.filed < tally.widest) {
    fileClaims(members);
    grid.widest = Math.min(4 * grid.widest, tally.widest);
  }
  if (isPartial) for (const eid of active) widenClaim(eid);
}

/** Writes the claims of `members` from `first` up to `end`, and adds them to the tally. One who blocks nobody has none. */
function stakeClaims(members: Int32Array, first: number, end: number): void {
  const { Collider, Position, Motion, dt, internal, Velocity } = current.characters;
  const { cylinders } = internal.grid;
  for (let index = first; index < end; index++) {
    const eid = members[index];
    const at = eid * CYLINDER;
    const x = Position.x[eid];
    const y = Position.y[eid];
    const z = Position.z[eid];
    const radius = Collider.radius[eid];
    const height = Collider.height[eid];
    const isActive = internal.isActive[eid];
    const travel = isActive ? Math.sqrt(Motion.x[eid] * Motion.x[eid] + Motion.z[eid] * Motion.z[eid]) : 0;
    const climb = isActive ? radius + travel + Math.abs(Velocity.y[eid]) * dt : 0;
    const blocks =
      radius > 0 && Number.isFinite(x + y + z + radius + height + climb) && Collider.mode[eid] !== Mode.Disabled;
    internal.firstLink[eid] = 0;
    internal.presence[eid] = +blocks;
    if (!blocks) continue;
    const width = radius + travel + CLAIM_MARGIN;
    cylinders[at + X] = x;
    cylinders[at + Z] = z;
    cylinders[at + RADIUS] = width;
    cylinders[at + LOW] = y - climb - CLAIM_MARGIN;
    cylinders[at + HIGH] = y + height + climb + CLAIM_MARGIN;
    tally.count++;
    tally.total += width;
    tally.widest = Math.max(tally.widest, width);
  }
}

/** Links and files the claims that are wider than `tally.filed`, up to `grid.widest`. */
function fileClaims(members: Int32Array): void {
  const { grid, presence } = current.characters.internal;
  for (let index = 0; index < members.length; index++) {
    const eid = members[index];
    const radius = grid.cylinders[eid * CYLINDER + RADIUS];
    if (!presence[eid] || radius <= tally.filed || radius > grid.widest) continue;
    linkToGrid(eid);
    addToGrid(grid, eid);
  }
  tally.filed = grid.widest;
}

/** Links a character whose claim in `grid.cylinders` has grown to everyone that it now overlaps. */
export function widenClaim(eid: number): void {
  const { grid, isGridPartial } = current.characters.internal;
  grid.widest = Math.max(grid.widest, grid.cylinders[eid * CYLINDER + RADIUS]);
  if (isGridPartial) admitBystanders(eid);
  linkToGrid(eid);
}

/** Adds to a partial grid whoever stands within a character's claim. */
function admitBystanders(eid: number): void {
  const { internal, Position, Collider } = current.characters;
  const { grid, presence } = internal;
  const everyone = listRoster(internal.colliders);
  readCylinder(grid, eid, claim);
  const { x, z } = claim;
  const reach = claim.radius + CLAIM_MARGIN;
  for (let index = 0; index < everyone.length; index++) {
    const other = everyone[index];
    const range = reach + Collider.radius[other];
    if (!(Math.abs(Position.x[other] - x) < range && Math.abs(Position.z[other] - z) < range)) continue;
    if (presence[other]) continue;
    stakeClaims(everyone, index, index + 1);
    if (!presence[other]) continue;
    addToGrid(grid, other);
    grid.widest = Math.max(grid.widest, grid.cylinders[other * CYLINDER + RADIUS]);
  }
}

function linkToGrid(eid: number): void {
  const { grid } = current.characters.internal;
  const { found } = grid;
  readCylinder(grid, eid, claim);
  const count = searchGrid(grid, claim);
  let heaped = 0;
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const other = found[index];
    if (other === eid || !canCollide(current.characters, eid, other)) continue;
    const isSpare = count > CRAMMED && joinHeap(eid, other) && ++heaped > FIRST_FEW;
    if (!isSpare || (index * SAMPLE) % count < SAMPLE) found[kept++] = other;
  }
  // Each link then goes to the front of its list.
  if (kept > MOST_UNSORTED) found.subarray(0, kept).sort();
  for (let index = 0; index < kept; index++) {
    addLink(eid, found[index]);
    addLink(found[index], eid);
  }
}

/**
 * Marks two who stand inside each other as heaped. Returns whether both are marked by now, and can do without a link.
 * Those who do not move may overlap by design, as a fence of scripted characters does, so they block all who do.
 */
function joinHeap(a: number, b: number): boolean {
  const { Collider, Position, internal } = current.characters;
  const radius = Math.min(Collider.radius[a], Collider.radius[b]);
  const wayX = Position.x[a] - Position.x[b];
  const wayY = Position.y[a] - Position.y[b];
  const wayZ = Position.z[a] - Position.z[b];
  if (wayX * wayX + wayY * wayY + wayZ * wayZ < HEAPED * radius * radius)
    internal.presence[a] = internal.presence[b] = Presence.Heaped;
  return (
    (internal.presence[a] & internal.presence[b]) === Presence.Heaped && internal.isActive[a] === internal.isActive[b]
  );
}

/** Keeps the list sorted, so that the layout of the grid shows in no result but a heap's sample. */
function addLink(eid: number, other: number): void {
  const { internal } = current.characters;
  if (internal.linksEnd === internal.links.length) internal.links = doubled(internal.links);
  const { links, firstLink } = internal;
  let before = 0;
  let after = firstLink[eid];
  while (after !== 0 && links[after] >= other) {
    if (links[after] === other) return;
    before = after;
    after = links[after + NEXT];
  }
  const link = internal.linksEnd;
  internal.linksEnd += 2;
  links[link] = other;
  links[link + NEXT] = after;
  if (before === 0) firstLink[eid] = link;
  else links[before + NEXT] = link;
}
