import { GroundState } from '../../components/ground.js';
import { LANE_SPREAD, Lane, surveyLane } from '../../levels/vicinity/lane.js';
import { NEXT } from '../crowd/neighbours.js';
import { Known, MEMO, Memo, STRIDE } from '../state/memo.js';
import type { Characters } from '../world.js';
import { endsInClaim } from './advance.js';
import { aimAtSpheres, body, knownOf, probe, storeBody, TOUCH } from './body.js';
import { floor, isOnRayHit, RAY_SLACK } from './footing.js';

// Most ticks a walker meets nothing and stays on one triangle. After such a tick the way ahead is surveyed once, and
// until that lane ends a stride is a few sums. It gives the same bits as `walk`.

const lane = new Lane();

/** Notes the lane ahead of a body that has just taken the stride in `probe`, unhindered, onto `floor`. */
export function openLane(characters: Characters): void {
  const { level, internal } = characters;
  const { moveX, moveZ } = probe;
  if (!isOnRayHit() || floor.entity !== 0 || body.isNearSolid) return;
  const perMetre = 1 / Math.sqrt(moveX * moveX + moveZ * moveZ);
  lane.triangle = floor.triangle;
  lane.soles = body.y;
  lane.aheadX = moveX * perMetre;
  lane.aheadZ = moveZ * perMetre;
  lane.stride = STRIDE * body.radius;
  lane.rayHeight = body.knee + RAY_SLACK;
  aimAtSpheres();
  probe.radius += TOUCH;
  probe.minUp = body.minUp;
  if (!surveyLane(internal.vicinity, body.eid, internal.levelStamp, level, probe, lane)) return;
  if (internal.pieces.count > 0 && crossesSolid(characters)) return;

  const { memo } = internal;
  const at = body.eid * MEMO;
  const corner = 3 * level.indices[3 * floor.triangle];
  memo[at + Memo.LaneX] = body.x;
  memo[at + Memo.LaneZ] = body.z;
  memo[at + Memo.AheadX] = lane.aheadX / lane.length;
  memo[at + Memo.AheadZ] = lane.aheadZ / lane.length;
  memo[at + Memo.CornerX] = level.positions[corner];
  memo[at + Memo.CornerY] = level.positions[corner + 1];
  memo[at + Memo.CornerZ] = level.positions[corner + 2];
  memo[at + Memo.SlopeX] = -floor.normalX / floor.normalY;
  memo[at + Memo.SlopeZ] = -floor.normalZ / floor.normalY;
  body.known |= Known.InLane;
}

function crossesSolid(characters: Characters): boolean {
  const { length } = lane;
  probe.low = body.y;
  probe.radius += length * (LANE_SPREAD + Math.max(lane.mostRise, lane.mostFall));
  probe.setMove(lane.aheadX * length, 0, lane.aheadZ * length);
  return characters.internal.pieces.code?.isAnyNear(characters) === true;
}

/** Carries out a character's `Motion` if it stays in its lane and clear of its neighbours. Returns whether it did. */
export function followLane(characters: Characters, eid: number): boolean {
  const { Motion, Velocity, Ground, internal } = characters;
  const { memo } = internal;
  if ((internal.known[eid] & Known.InLane) === 0) return false;
  const at = eid * MEMO;
  const moveX = Motion.x[eid];
  const moveZ = Motion.z[eid];
  const x = memo[at + Memo.X] + moveX;
  const z = memo[at + Memo.Z] + moveZ;
  const wayX = x - memo[at + Memo.LaneX];
  const wayZ = z - memo[at + Memo.LaneZ];
  const along = wayX * memo[at + Memo.AheadX] + wayZ * memo[at + Memo.AheadZ];
  const across = wayX * memo[at + Memo.AheadZ] - wayZ * memo[at + Memo.AheadX];
  const radius = memo[at + Memo.Radius];
  const isInLane =
    along < 1 &&
    Math.abs(across) < LANE_SPREAD * along &&
    moveX * moveX + moveZ * moveZ <= STRIDE * radius * (STRIDE * radius) &&
    Ground.state[eid] === GroundState.Grounded &&
    Velocity.y[eid] === 0 &&
    knownOf(characters, eid) !== 0;
  if (!isInLane) return false;

  const y =
    memo[at + Memo.CornerY] +
    memo[at + Memo.SlopeX] * (x - memo[at + Memo.CornerX]) +
    memo[at + Memo.SlopeZ] * (z - memo[at + Memo.CornerZ]);
  body.eid = eid;
  body.x = x;
  body.y = y;
  body.z = z;
  body.radius = radius;
  body.height = memo[at + Memo.Height];
  probe.setMove(0, 0, 0);
  if (!endsInClaim(characters) || !hasKeptClear(characters, eid)) return false;
  body.known = (internal.known[eid] & (Known.Clear | Known.InLane)) | Known.Footed;
  body.isNearSolid = false;
  storeBody(characters);
  return true;
}

/** Whether the body, now at the end of its `Motion`, has stayed out of reach of every neighbour as seen from above. */
function hasKeptClear({ Position, Motion, Collider, internal }: Characters, eid: number): boolean {
  const { links } = internal;
  for (let link = internal.firstLink[eid]; link !== 0; link = links[link + NEXT]) {
    const other = links[link];
    const wayX = body.x - Position.x[other];
    const wayZ = body.z - Position.z[other];
    const reach = body.radius + Collider.radius[other] + 2 * TOUCH;
    const retreat = Math.max(0, wayX * Motion.x[eid] + wayZ * Motion.z[eid]);
    if (!(wayX * wayX + wayZ * wayZ - 2 * retreat > reach * reach)) return false;
  }
  return true;
}
