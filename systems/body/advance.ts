import { Capsule, sweepCapsules } from '../../levels/capsules.js';
import { Hit, NO_TRIANGLE, resetHit } from '../../levels/probe.js';
import { CLAIM_MARGIN, linkNeighbours, NEXT, widenClaim } from '../crowd/neighbours.js';
import { current } from '../state/current.js';
import { CYLINDER, HIGH, LOW, RADIUS, X, Z } from '../state/grid.js';
import { Known } from '../state/memo.js';
import { LEEWAY } from '../vicinity/queries.js';
import { aimAtSpheres, body, loadBody, NO_LEEWAY, probe, SKIN, TOUCH } from './body.js';
import { findObstacle } from './surroundings.js';

/** What cut the last `advance` short. */
export const obstacle = new Hit();

/** Metres. A blocked advance shorter than this is not made, so a queue that presses on a wall comes to a full stop. */
const LEAST_ADVANCE = 2e-4;

/** The body's neighbours, from sole to crown, where they stand now. */
const neighbours: Capsule[] = [];
let neighbourCount = 0;

export function isCharacter(hit: Hit): boolean {
  return hit.triangle === NO_TRIANGLE;
}

/** Loads a character and its neighbours, ready to `advance`. */
export function loadMover(eid: number): void {
  loadBody(eid);
  loadNeighbours();
}

/**
 * The one way in which the body travels: by `probe.moveX`, `moveY` and `moveZ`, or as far as the level and its
 * neighbours allow. Returns whether `obstacle` stopped it.
 */
export function advance(): boolean {
  const { moveX, moveY, moveZ } = probe;
  if (!endsInClaim()) extendClaim();
  aimSweep();
  const hasLeeway = !isHemmedIn() && findObstacle(obstacle);

  const isBlocked = obstacle.rank < 1;
  let share = 1;
  if (isBlocked) {
    const closing = -(obstacle.normalX * moveX + obstacle.normalY * moveY + obstacle.normalZ * moveZ);
    share = obstacle.rank - (SKIN - TOUCH) / closing;
    if (!(share * (Math.abs(moveX) + Math.abs(moveY) + Math.abs(moveZ)) > LEAST_ADVANCE)) share = 0;
  }
  body.travelled = share;
  body.leeway = hasLeeway && !isBlocked ? LEEWAY * body.radius : NO_LEEWAY;
  if (share > 0) {
    body.x += moveX * share;
    body.y += moveY * share;
    body.z += moveZ * share;
    body.known &= Known.AllClear;
  }
  return isBlocked;
}

/** Readies `probe` and `obstacle` for a sweep of the body. */
export function aimSweep(): void {
  aimAtSpheres();
  probe.radius += TOUCH;
  resetHit(obstacle, 1);
}

/** Whether `obstacle` is so near that the move in `probe` would not be begun. */
export function stopsAtOnce(): boolean {
  const { rank, normalX, normalY, normalZ } = obstacle;
  const gap = -rank * (normalX * probe.moveX + normalY * probe.moveY + normalZ * probe.moveZ);
  return rank < 1 && gap < SKIN - TOUCH + LEAST_ADVANCE / 8;
}

/** Sweeps against the neighbours. Returns whether one stops the move at once, so that the level need not be asked. */
function isHemmedIn(): boolean {
  if (neighbourCount === 0) return false;
  const { low } = probe;
  probe.low = body.y + body.radius;
  sweepCapsules(neighbours, 0, neighbourCount, probe, obstacle);
  probe.low = low;
  return stopsAtOnce();
}

/** Whether the move in `probe` meets a neighbour. One that the body was spawned inside does not count. */
export function runsIntoNeighbour(): boolean {
  if (!endsInClaim()) extendClaim();
  aimAtSpheres();
  probe.low = body.y + body.radius;
  for (let index = 0; index < neighbourCount; index++) {
    resetHit(obstacle, 1);
    if (sweepCapsules(neighbours, index, index + 1, probe, obstacle) && obstacle.rank > -SKIN) return true;
  }
  return false;
}

/** Whether the move in `probe`, straight up or down, is too short to need a sweep of its own. */
export function isWithinLeeway(): boolean {
  for (let index = 0; index < neighbourCount; index++) {
    const { x, z, radius } = neighbours[index];
    const reach = body.radius + TOUCH + radius;
    if ((body.x - x) * (body.x - x) + (body.z - z) * (body.z - z) <= reach * reach) return false;
  }
  return Math.abs(probe.moveY) <= body.leeway;
}

function loadNeighbours(): void {
  const { internal, Position, Collider } = current.characters;
  const { links } = internal;
  let count = 0;
  for (let link = internal.firstLink[body.eid]; link !== 0; link = links[link + NEXT]) {
    if (count === neighbours.length) neighbours.push(new Capsule());
    const capsule = neighbours[count];
    const other = links[link];
    const radius = Collider.radius[other];
    capsule.entity = other;
    capsule.x = Position.x[other];
    capsule.z = Position.z[other];
    capsule.low = Position.y[other] + radius;
    capsule.high = Position.y[other] + Collider.height[other] - radius;
    capsule.radius = radius;
    // Those spawned on one spot do not block each other, or a heap could only peel apart from the outside.
    const apart = Math.abs(capsule.x - body.x) + Math.abs(Position.y[other] - body.y) + Math.abs(capsule.z - body.z);
    if (apart > Math.min(radius, body.radius)) count++;
  }
  neighbourCount = count;
}

/** Whether the move in `probe` ends, with its leeway, in the space for which the body's neighbours are known. */
function endsInClaim(): boolean {
  const { internal } = current.characters;
  const { cylinders } = internal.grid;
  const at = body.eid * CYLINDER;
  const wayX = body.x + probe.moveX - cylinders[at + X];
  const wayZ = body.z + probe.moveZ - cylinders[at + Z];
  const soles = body.y + probe.moveY;
  const leash = cylinders[at + RADIUS] - body.radius - SKIN;
  const margin = LEEWAY * body.radius + SKIN;
  const isOutside =
    wayX * wayX + wayZ * wayZ > leash * leash ||
    soles - margin < cylinders[at + LOW] ||
    soles + body.height + margin > cylinders[at + HIGH];
  return !isOutside;
}

function extendClaim(): void {
  const { moveX, moveY, moveZ } = probe;
  probe.setMove(0, 0, 0);
  // A system of the game's own has put it somewhere else since the links were made.
  if (!endsInClaim()) linkNeighbours();
  probe.setMove(moveX, moveY, moveZ);
  const { cylinders } = current.characters.internal.grid;
  const at = body.eid * CYLINDER;
  const wayX = body.x + probe.moveX - cylinders[at + X];
  const wayZ = body.z + probe.moveZ - cylinders[at + Z];
  const soles = body.y + probe.moveY;
  // Half a radius to spare saves doing this again for each stride.
  const spare = body.radius / 2 + CLAIM_MARGIN;
  cylinders[at + RADIUS] = Math.max(cylinders[at + RADIUS], Math.sqrt(wayX * wayX + wayZ * wayZ) + body.radius + spare);
  cylinders[at + LOW] = Math.min(cylinders[at + LOW], soles - spare);
  cylinders[at + HIGH] = Math.max(cylinders[at + HIGH], soles + body.height + spare);
  widenClaim(body.eid);
  loadNeighbours();
}
