import type { Motion } from '../../components/motion.js';
import { reportMeeting } from '../body/bumps.js';
import { current } from '../state/current.js';
import { CYLINDER, RADIUS, X, Z } from '../state/grid.js';
import { IdList } from '../state/idList.js';
import { compareStrengths, impact, Meeting, predictMeeting } from './meeting.js';
import { CLAIM_MARGIN, NEXT, widenClaim } from './neighbours.js';

/** A shove loses this much strength with each character that it passes through, so it never comes back. */
export const SHOVE_LOSS = 1e-6;
/** Metres a tick by which characters that stand inside each other are parted. */
export const EASE = 0.03;
/** What one that is being eased out is lent: enough to move a chain of a thousand equals, but only by `EASE`. */
export const EASE_STRENGTH = 1000 * SHOVE_LOSS;
/** How often one character may pass a shove on in one plan. */
const SHOVE_ROUNDS = 5;

/** Those whose neighbours are still to be checked again. */
const queue = new IdList();
/** Everyone who was lent strength in the plan, once each. */
export const shovers = new IdList();

/** Notes that a character's move has grown, and that it has `internal.lentStrength` to make room for it. */
export function addShover(eid: number): void {
  const { internal } = current.characters;
  if (internal.shoveRounds[eid] === SHOVE_ROUNDS) return;
  if (internal.shoveRounds[eid]++ === 0) shovers.push(eid);
  queue.push(eid);
}

/**
 * If one of the two that `impact` describes is stronger and walking into the other, the other takes the whole excess.
 * Returns whether it was so.
 */
export function tryShove(moves: Motion, a: number, b: number): boolean {
  const { Collider, internal } = current.characters;
  const { isActive, lentStrength } = internal;
  const advantage = compareStrengths(a, b);
  if (advantage === 0 || !isActive[b]) return false;
  const strong = advantage > 0 ? a : b;
  const weak = advantage > 0 ? b : a;
  const awayX = -advantage * impact.normalX;
  const awayZ = -advantage * impact.normalZ;
  if (!(moves.x[strong] * awayX + moves.z[strong] * awayZ > 0)) return false;
  reportMeeting(moves, a, b);
  const strength = Math.max(Collider.strength[strong], lentStrength[strong]);
  const isEasing = strength - Collider.strength[weak] < 2 * EASE_STRENGTH;
  const retreat = moves.x[weak] * awayX + moves.z[weak] * awayZ;
  const push = isEasing ? Math.max(0, Math.min(impact.excess, EASE - retreat)) : impact.excess;
  moves.x[weak] += awayX * push;
  moves.z[weak] += awayZ * push;
  lentStrength[weak] = Math.max(lentStrength[weak], strength - SHOVE_LOSS);
  internal.instigator[weak] = internal.instigator[strong] || strong;
  addShover(weak);
  return true;
}

/** Deals with two whose moves collide, as `impact` describes. */
type Shove = (moves: Motion, eid: number, other: number) => void;

/** Lets every shover shove its neighbours, and those theirs. */
export function passShovesOn(moves: Motion, shove: Shove = tryShove): void {
  const { internal } = current.characters;
  for (let index = 0; index < queue.count; index++) {
    const eid = queue.ids[index];
    claimRoomFor(moves, eid);
    for (let link = internal.firstLink[eid]; link !== 0; link = internal.links[link + NEXT]) {
      const other = internal.links[link];
      if (predictMeeting(moves, eid, other) === Meeting.Colliding) shove(moves, eid, other);
    }
  }
  queue.count = 0;
}

/** Ends a plan: takes back the strength that was lent, and clears what `drivePlugs` noted. */
export function endShoves(): void {
  const { internal } = current.characters;
  for (let index = 0; index < shovers.count; index++) {
    const eid = shovers.ids[index];
    internal.lentStrength[eid] = Number.NEGATIVE_INFINITY;
    internal.isMarked[internal.instigator[eid]] = 0;
    internal.instigator[eid] = 0;
    internal.shoveRounds[eid] = 0;
  }
  shovers.count = 0;
}

/** Widens a character's claim if its move ends outside it. */
export function claimRoomFor(moves: Motion, eid: number): void {
  const { Collider, Position, internal } = current.characters;
  const { cylinders } = internal.grid;
  const at = eid * CYLINDER;
  const wayX = Position.x[eid] + moves.x[eid] - cylinders[at + X];
  const wayZ = Position.z[eid] + moves.z[eid] - cylinders[at + Z];
  const needed = Math.sqrt(wayX * wayX + wayZ * wayZ) + Collider.radius[eid] + CLAIM_MARGIN / 2;
  if (!(needed > cylinders[at + RADIUS])) return;
  cylinders[at + RADIUS] = needed + CLAIM_MARGIN;
  widenClaim(eid);
}
