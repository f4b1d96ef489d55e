import { GroundState } from '../../components/ground.js';
import type { Motion } from '../../components/motion.js';
import { PARALLEL } from '../../levels/sweep.js';
import { SKIN } from '../body/body.js';
import { Meeting, predictMeeting } from '../crowd/meeting.js';
import { NEXT } from '../crowd/neighbours.js';
import { addShover, claimRoomFor, shovers } from '../crowd/shove.js';
import { current } from '../state/current.js';
import { IdList } from '../state/idList.js';

// Shoving straight apart can wedge a crowd between walls, with the way ahead free. In a convoy it moves as one.

class Wheel {
  radians = 0;
}

/** How far the next convoy turns, as a crowd does that a revolving door sweeps along. `formConvoy` makes it 0 again. */
export const wheel = new Wheel();

/** Those whose moves `formConvoy` has yet to pass on. */
const convoy = new IdList();

/** Gives the move of each shover to whoever it would meet, unless they have a longer one, and so on down the line. */
export function formConvoy(moves: Motion): void {
  const { internal, Position } = current.characters;
  for (let index = 0; index < shovers.count; index++) convoy.push(shovers.ids[index]);
  for (let index = 0; index < convoy.count; index++) {
    const eid = convoy.ids[index];
    claimRoomFor(moves, eid);
    for (let link = internal.firstLink[eid]; link !== 0; link = internal.links[link + NEXT]) {
      const other = internal.links[link];
      const x = moves.x[eid] + wheel.radians * (Position.z[other] - Position.z[eid]);
      const z = moves.z[eid] - wheel.radians * (Position.x[other] - Position.x[eid]);
      const isSlower = moves.x[other] * moves.x[other] + moves.z[other] * moves.z[other] < x * x + z * z;
      if (!(internal.isActive[other] && isSlower && isInTheWay(moves, eid, other))) continue;
      moves.x[other] = x;
      moves.z[other] = z;
      internal.lentStrength[other] = internal.lentStrength[eid];
      addShover(other);
      convoy.push(other);
    }
  }
  convoy.count = wheel.radians = 0;
}

function isInTheWay(moves: Motion, eid: number, other: number): boolean {
  return predictMeeting(moves, eid, other) === Meeting.Colliding || endsStacked(moves, eid, other);
}

/** Whether the two close in until one is in the air over the other, too low to let it take a step. */
function endsStacked(moves: Motion, eid: number, other: number): boolean {
  const { Position, Collider, Ground } = current.characters;
  const upper = Position.y[eid] > Position.y[other] ? eid : other;
  const lower = upper === eid ? other : eid;
  const headroom = Position.y[upper] - Position.y[lower] - Collider.height[lower];
  if (Ground.state[upper] === GroundState.Grounded || headroom > Collider.stepHeight[lower]) return false;
  const wayX = Position.x[other] - Position.x[eid];
  const wayZ = Position.z[other] - Position.z[eid];
  const moveX = moves.x[eid] - moves.x[other];
  const moveZ = moves.z[eid] - moves.z[other];
  const leftX = wayX - moveX;
  const leftZ = wayZ - moveZ;
  const reach = Collider.radius[eid] + Collider.radius[other] + SKIN;
  return moveX * wayX + moveZ * wayZ > PARALLEL && leftX * leftX + leftZ * leftZ < reach * reach;
}
