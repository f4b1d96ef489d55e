import { GroundState } from '../../components/ground.js';
import type { Motion } from '../../components/motion.js';
import { PARALLEL } from '../../levels/sweep.js';
import { SKIN } from '../body/body.js';
import { current } from '../state/current.js';
import { LastMove } from '../state/memo.js';

/** What two characters' moves come to, seen from above. */
export enum Meeting {
  None = 0,
  /** They will touch in this tick. */
  Colliding = 1,
  /** They stand inside each other. */
  Overlapping = 2,
}

class Impact {
  /** The unit vector from the second character to the first, at the moment they touch. */
  normalX = 0;
  normalZ = 0;
  /** The share of the tick that has passed by then. */
  time = 0;
  /** Metres a tick at which they close in along the normal. */
  closing = 0;
  /** Metres: how much closer they would get than they can, or already are. */
  excess = 0;
}

/** The result of `predictMeeting`. */
export const impact = new Impact();

/**
 * Metres per second: the most of its fall that one keeps who is held up by heads, to drop into the room they make. It
 * also marks such a one, so it is exact in a Float32, and no round number that a game would choose.
 */
export const PERCHED_FALL = 2.9375;

/** Metres. Less overlap than this is rounding, or a spawn that just touches. */
const OVERLAP_TOLERANCE = 1e-3;

/** Treats two characters as moving discs, as wide as their capsules are at the heights where they come nearest. */
export function predictMeeting(moves: Motion, a: number, b: number): Meeting {
  const { Collider, Position, internal } = current.characters;
  const reach = Collider.radius[a] + Collider.radius[b];
  const above = Position.y[a] - Position.y[b];
  const gapY = Math.max(0, above - Collider.height[b] + reach, -above - Collider.height[a] + reach);
  const wayX = Position.x[a] - Position.x[b];
  const wayZ = Position.z[a] - Position.z[b];
  const apartSquared = wayX * wayX + wayZ * wayZ;
  const touchSquared = (reach + SKIN) * (reach + SKIN) - gapY * gapY;
  // One whose fall has stopped in a pocket of heads counts as standing among them, so that they are eased apart.
  const isPerched = gapY > 0 && isHanging(above > 0 ? a : b);
  const least = isPerched ? reach + 2 * SKIN : reach - OVERLAP_TOLERANCE;
  if (apartSquared + gapY * gapY < least * least) {
    const apart = Math.sqrt(apartSquared);
    impact.normalX = apart > 0 ? wayX / apart : 0;
    impact.normalZ = apart > 0 ? wayZ / apart : 0;
    impact.excess = isPerched ? reach : Math.sqrt(touchSquared) - apart;
    return Meeting.Overlapping;
  }

  // Equals who are both held up are left to the sweep: it sees all obstacles at once, so it can be still among them.
  const areHeldUp = (internal.lastMove[a] & internal.lastMove[b] & LastMove.Blocked) !== 0;
  if (areHeldUp && compareStrengths(a, b) === 0) return Meeting.None;
  const moveX = moves.x[a] - (internal.isActive[b] ? moves.x[b] : 0);
  const moveZ = moves.z[a] - (internal.isActive[b] ? moves.z[b] : 0);
  const moveSquared = moveX * moveX + moveZ * moveZ;
  const approach = -(wayX * moveX + wayZ * moveZ);
  if (approach <= PARALLEL || apartSquared - touchSquared > 2 * approach || touchSquared <= 0) return Meeting.None;
  const discriminant = approach * approach - moveSquared * (apartSquared - touchSquared);
  if (discriminant <= 0) return Meeting.None;
  const time = Math.max(0, (approach - Math.sqrt(discriminant)) / moveSquared);
  if (time >= 1) return Meeting.None;

  const touchX = wayX + moveX * time;
  const touchZ = wayZ + moveZ * time;
  const perMetre = 1 / Math.sqrt(touchX * touchX + touchZ * touchZ);
  impact.normalX = touchX * perMetre;
  impact.normalZ = touchZ * perMetre;
  impact.time = time;
  impact.closing = -(moveX * impact.normalX + moveZ * impact.normalZ);
  impact.excess = impact.closing * (1 - time);
  return Meeting.Colliding;
}

/** 1 if `a` is the stronger, with what each was lent, -1 if `b` is, or 0. A returned fraction would be allocated. */
export function compareStrengths(a: number, b: number): number {
  const { Collider, internal } = current.characters;
  return Math.sign(
    Math.max(Collider.strength[a], internal.lentStrength[a]) - Math.max(Collider.strength[b], internal.lentStrength[b]),
  );
}

function isHanging(eid: number): boolean {
  const { Velocity, internal, Ground } = current.characters;
  return (
    Ground.state[eid] === GroundState.Airborne &&
    (Velocity.y[eid] === -PERCHED_FALL || internal.lastMove[eid] === LastMove.Jammed)
  );
}
