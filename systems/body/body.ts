import { GroundState } from '../../components/ground.js';
import { Point, Probe } from '../../levels/probe.js';
import { current } from '../state/current.js';
import { Known, LastMove, MEMO, Memo } from '../state/memo.js';

/** Metres. A sweep hits at this gap... */
export const TOUCH = 0.0005;
/** ...and backs off to this one. Sliding on from there feels neither seams nor rounding. */
export const SKIN = 0.002;
/** Metres by which the feet sphere floats above the knee, so that a step of exactly `stepHeight` passes under it. */
const FLOAT = TOUCH + 0.0002;

/** `Body.scope` is one solid's id, or one of these. */
export const BASE_LEVEL = 0;
export const EVERYTHING = -1;
export const ALL_SOLIDS = -2;

export const NO_LEEWAY = -1;

/** The character that is being moved, copied out of the components. Lengths are in metres. */
class Body {
  eid = 0;
  /** The point between the soles. */
  x = 0;
  y = 0;
  z = 0;
  radius = 0;
  height = 0;
  /** From the soles up to where the ray starts and the feet sphere ends. */
  knee = 0;
  /** The cosine and the tangent of `maxSlope`. */
  minUp = 0;
  maxRise = 0;
  /** How far the feet sphere holds the soles above the steepest walkable slope: 0 unless the legs are short. */
  hover = 0;
  /** How far down a stride follows the ground. */
  snap = 0;
  /** It stands on the ground and is not jumping off. */
  isGrounded = false;
  /** It did not move in the last tick. */
  isStill = false;
  /** Its last stride ran into what `Status` names. */
  isSliding = false;
  /** The share of its move that the last sweep made. */
  travelled = 0;
  /** How far up or down from here the level is sure to be `TOUCH` away, by the last sweep. */
  leeway = NO_LEEWAY;
  /** `Known` bits. */
  known = 0;
  /** Which pieces of the level count, less a solid that is carrying it. */
  scope = EVERYTHING;
  carrier = 0;
  /** A solid within its reach did not count. It may by the next tick, so little stays known. */
  hasPassedSolid = false;
}

export const body = new Body();
/** Where the stride or fall in hand began. */
export const origin = new Point();
/** The input of every query about the body. */
export const probe = new Probe();

/** The `Known` bits that still hold for a character: none if anything else has moved it. */
export function knownOf(eid: number): number {
  const { Position, internal } = current.characters;
  const { memo } = internal;
  const at = eid * MEMO;
  const isInPlace =
    memo[at + Memo.X] === Position.x[eid] &&
    memo[at + Memo.Y] === Position.y[eid] &&
    memo[at + Memo.Z] === Position.z[eid];
  return isInPlace ? internal.known[eid] : 0;
}

export function loadBody(eid: number): void {
  const { Position, Velocity, Ground } = current.characters;
  const { memo, lastMove } = current.characters.internal;
  const at = eid * MEMO;
  body.eid = eid;
  body.x = Position.x[eid];
  body.y = Position.y[eid];
  body.z = Position.z[eid];
  body.radius = memo[at + Memo.Radius];
  body.height = memo[at + Memo.Height];
  body.knee = memo[at + Memo.Knee];
  body.minUp = memo[at + Memo.MinUp];
  body.maxRise = memo[at + Memo.MaxRise];
  body.hover = memo[at + Memo.Hover];
  body.snap = memo[at + Memo.Snap];
  body.isGrounded = Ground.state[eid] === GroundState.Grounded && Velocity.y[eid] <= 0;
  body.isStill = (lastMove[eid] & LastMove.Still) !== 0;
  body.isSliding = false;
  body.known = knownOf(eid);
  body.leeway = NO_LEEWAY;
  body.scope = EVERYTHING;
  body.carrier = 0;
  body.hasPassedSolid = false;
}

export function storeBody(): void {
  const { internal, Position } = current.characters;
  const { memo } = internal;
  const { eid } = body;
  const at = eid * MEMO;
  Position.x[eid] = body.x;
  Position.y[eid] = body.y;
  Position.z[eid] = body.z;
  memo[at + Memo.X] = Position.x[eid];
  memo[at + Memo.Y] = Position.y[eid];
  memo[at + Memo.Z] = Position.z[eid];
  // A Float32 `Position` rounds, which may take a body with no leeway into the level.
  const rounding =
    Math.abs(Position.x[eid] - body.x) + Math.abs(Position.y[eid] - body.y) + Math.abs(Position.z[eid] - body.z);
  if (rounding > 0 && (body.leeway < 0 || rounding > TOUCH)) body.known &= Known.Footed;
  internal.known[eid] = body.hasPassedSolid ? body.known & (Known.Footed | Known.Clear) : body.known;
}

export function markPlace(point: Point): void {
  point.x = body.x;
  point.y = body.y;
  point.z = body.z;
}

export function returnTo(point: Point): void {
  body.x = point.x;
  body.y = point.y;
  body.z = point.z;
  body.leeway = NO_LEEWAY;
}

/** Makes `probe` the three spheres, as one capsule from the knee to the crown. */
export function aimAtSpheres(): void {
  probe.x = body.x;
  probe.z = body.z;
  probe.low = body.y + body.knee + body.radius + FLOAT;
  probe.high = Math.max(probe.low, body.y + body.height - body.radius);
  probe.radius = body.radius;
}
