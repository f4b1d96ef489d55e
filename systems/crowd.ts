import { reportMeeting } from './body/bumps.js';
import { easeOut } from './crowd/ease.js';
import { shoveOutOfJam } from './crowd/jam.js';
import { impact, Meeting, predictMeeting } from './crowd/meeting.js';
import { NEXT } from './crowd/neighbours.js';
import { drivePlugs } from './crowd/plug.js';
import { addShover, endShoves, passShovesOn, shovers, tryShove } from './crowd/shove.js';
import { prepareMoves } from './prepare.js';
import { current } from './state/current.js';
import { LastMove } from './state/memo.js';
import type { CharacterWorld } from './world.js';

/**
 * Plans for characters against characters, with both velocities: two that meet share the way fairly, the stronger
 * shoves the weaker, and those that stand inside each other are eased apart. It moves nobody.
 *
 * Reads `Position`, `Velocity`, `Collider` and the last tick's `Status.blocked`. Writes `Motion`, `contacts` and `Status`.
 * Without it characters still block each other, but whoever moves first gets the room, and nobody is shoved or eased out.
 */
export function crowdSystem<W extends CharacterWorld>(world: W): W {
  if (!prepareMoves(world)) return world;
  const { active, Motion, internal } = current.characters;
  for (let index = 0; index < active.length; index++) {
    if (internal.firstLink[active[index]] !== 0) meetNeighbours(active[index]);
  }
  // Both steps can add shovers, so they repeat until neither does.
  for (let next = 0; next < shovers.count; ) {
    while (next < shovers.count) shoveOutOfJam(shovers.ids[next++]);
    passShovesOn(Motion);
  }
  drivePlugs();
  endShoves();
  return world;
}

/** Each pair meets in the turn of its lower id, which marks both if they overlap. */
function meetNeighbours(eid: number): void {
  const { Motion, Collider, internal } = current.characters;
  const { links, isMarked, isActive } = internal;
  let isStronger = false;
  for (let link = internal.firstLink[eid]; link !== 0; link = links[link + NEXT]) {
    const other = links[link];
    isStronger ||= Collider.strength[eid] > Collider.strength[other];
    if (other < eid && isActive[other]) continue;
    const meeting = predictMeeting(Motion, eid, other);
    if (meeting === Meeting.None) continue;
    if (meeting === Meeting.Overlapping) {
      isMarked[eid] = 1;
      isMarked[other] = isActive[other];
    } else if (!tryShove(Motion, eid, other) && isActive[other]) {
      shareTheWay(eid, other);
    }
  }
  if (isMarked[eid]) easeOut(eid);
  isMarked[eid] = 0;
  if (isStronger && internal.lastMove[eid] & LastMove.Blocked) addShover(eid);
}

/** Takes the excess out of both moves, from each by its own approach. If only one approaches, the sweep will do. */
function shareTheWay(a: number, b: number): void {
  const { Motion } = current.characters;
  const { normalX, normalZ, excess } = impact;
  const approachA = -(Motion.x[a] * normalX + Motion.z[a] * normalZ);
  const approachB = Motion.x[b] * normalX + Motion.z[b] * normalZ;
  if (!(approachA > 0 && approachB > 0)) return;
  reportMeeting(Motion, a, b);
  const shareA = (excess * approachA) / (approachA + approachB);
  Motion.x[a] += normalX * shareA;
  Motion.z[a] += normalZ * shareA;
  Motion.x[b] -= normalX * (excess - shareA);
  Motion.z[b] -= normalZ * (excess - shareA);
}
