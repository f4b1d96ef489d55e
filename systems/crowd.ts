import { reportMeeting } from './body/bumps.js';
import { easeOut } from './crowd/ease.js';
import { impact, Meeting, predictMeeting } from './crowd/meeting.js';
import { NEXT } from './crowd/neighbours.js';
import { endShoves, passShovesOn, tryShove } from './crowd/shove.js';
import { prepareMoves } from './prepare.js';
import { IdList } from './state/idList.js';
import type { Characters, CharacterWorld } from './world.js';

/** Those who stand inside someone, in id order. */
const overlapping = new IdList();

/**
 * Plans for characters against characters, with both velocities: two that meet share the way fairly, the stronger
 * shoves the weaker, and those that stand inside each other are eased apart. It moves nobody.
 *
 * Reads `Position`, `Velocity` and `Collider`. Writes `Motion`, `contacts` and `Status`. Without it characters still
 * block each other, but whoever moves first gets the room, and nobody is shoved or eased out.
 */
export function crowdSystem<W extends CharacterWorld>(world: W): W {
  const { characters } = world;
  if (!prepareMoves(characters)) return world;
  const { active, Motion, internal } = characters;
  for (let index = 0; index < active.length; index++) {
    if (internal.firstLink[active[index]] !== 0) meetNeighbours(characters, active[index]);
  }
  for (let index = 0; index < overlapping.count; index++) easeOut(characters, overlapping.ids[index]);
  overlapping.count = 0;
  passShovesOn(characters, Motion);
  endShoves(characters);
  return world;
}

function meetNeighbours(characters: Characters, eid: number): void {
  const { Motion, internal } = characters;
  const { links, isActive } = internal;
  for (let link = internal.firstLink[eid]; link !== 0; link = links[link + NEXT]) {
    const other = links[link];
    if (other < eid && isActive[other]) continue;
    const meeting = predictMeeting(characters, Motion, eid, other);
    if (meeting === Meeting.None) continue;
    if (meeting === Meeting.Overlapping) {
      overlapping.insert(eid);
      if (isActive[other]) overlapping.insert(other);
    } else if (!tryShove(characters, Motion, eid, other) && isActive[other]) {
      shareTheWay(characters, eid, other);
    }
  }
}

/** Takes the excess out of both moves, from each by its own approach. If only one approaches, the sweep will do. */
function shareTheWay(characters: Characters, a: number, b: number): void {
  const { Motion } = characters;
  const { normalX, normalZ, excess } = impact;
  const approachA = -(Motion.x[a] * normalX + Motion.z[a] * normalZ);
  const approachB = Motion.x[b] * normalX + Motion.z[b] * normalZ;
  if (!(approachA > 0 && approachB > 0)) return;
  reportMeeting(characters, Motion, a, b);
  const shareA = (excess * approachA) / (approachA + approachB);
  Motion.x[a] += normalX * shareA;
  Motion.z[a] += normalZ * shareA;
  Motion.x[b] -= normalX * (excess - shareA);
  Motion.z[b] -= normalZ * (excess - shareA);
}
