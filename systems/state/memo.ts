import type { Collider } from '../../components/collider.js';
import { cos, sin } from '../../levels/trig.js';
import { LEAST_UP } from '../vicinity/fill.js';

/** The words of one character's record in `Internal.memo`. */
export enum Memo {
  /** Where a system last left the character. `Known` holds only while it is still there. */
  X = 0,
  Y = 1,
  Z = 2,
  /** The `Collider` fields that the measurements were worked out from. */
  Radius = 3,
  Height = 4,
  StepHeight = 5,
  MaxSlope = 6,
  /** Its measurements: see the fields of `Body`. */
  Knee = 7,
  MinUp = 8,
  MaxRise = 9,
  Hover = 10,
  Snap = 11,
}
export const MEMO = 12;

/** What a character's position is known to be, as bits. Each lets a system skip it. */
export enum Known {
  /** Not inside the base level: it was clear, and has only been swept since. */
  Clear = 1,
  /** On the ground, which this tick's sweep followed here. */
  Footed = 2,
  /** On the ground, and looking again would change nothing. */
  Resting = 4,
  /** Not inside a solid either. One that moves takes this and `Resting` from those that it reaches. */
  ClearOfSolids = 8,
  /** What a swept move keeps. */
  AllClear = Clear | ClearOfSolids,
}

/** How a character fared in the last tick, as bits. They are read off its components, so results may depend on them. */
export enum LastMove {
  /** It did not move. */
  Still = 1,
  /** Something was in its way. */
  Blocked = 2,
  Jammed = Still | Blocked,
}

/** A stride is this share of the radius, whatever the speed and the tick rate. */
export const STRIDE = 0.5;
/** A slope exactly at the limit is walkable, even with Float32 corners. */
const SLOPE_TOLERANCE = 1e-5;
/** The cosine of 80°. Ground is followed no better on slopes steeper than this, which keeps the ray short. */
const STEEPEST_FOLLOWED = 0.17;

export function isMemoCurrent(memo: Float64Array, collider: Collider, eid: number): boolean {
  const at = eid * MEMO;
  return (
    memo[at + Memo.Radius] === collider.radius[eid] &&
    memo[at + Memo.Height] === collider.height[eid] &&
    memo[at + Memo.StepHeight] === collider.stepHeight[eid] &&
    memo[at + Memo.MaxSlope] === collider.maxSlope[eid]
  );
}

/** Works out a character's measurements from its `Collider`. */
export function writeMemo(memo: Float64Array, collider: Collider, eid: number): void {
  const at = eid * MEMO;
  const radius = collider.radius[eid];
  const stepHeight = collider.stepHeight[eid];
  const maxSlope = collider.maxSlope[eid];
  // A deep crouch folds the legs: the three spheres become one, and it sinks towards the soles.
  const knee = Math.min(stepHeight, collider.height[eid] - 2 * radius);
  const up = Math.max(cos(maxSlope), STEEPEST_FOLLOWED);
  const maxRise = sin(maxSlope) / up;
  const hover = Math.max(0, radius / up - radius - knee);
  memo[at + Memo.Radius] = radius;
  memo[at + Memo.Height] = collider.height[eid];
  memo[at + Memo.StepHeight] = stepHeight;
  memo[at + Memo.MaxSlope] = maxSlope;
  memo[at + Memo.Knee] = knee;
  memo[at + Memo.MinUp] = Math.max(cos(maxSlope) - SLOPE_TOLERANCE, LEAST_UP);
  memo[at + Memo.MaxRise] = maxRise;
  memo[at + Memo.Hover] = hover;
  memo[at + Memo.Snap] = Math.max(stepHeight, STRIDE * radius * maxRise + hover);
}
