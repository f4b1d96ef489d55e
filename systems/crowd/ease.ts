import { cos, sin } from '../../levels/trig.js';
import { current } from '../state/current.js';
import { giveUpIfJammed } from './jam.js';
import { impact, Meeting, predictMeeting } from './meeting.js';
import { NEXT } from './neighbours.js';
import { addShover, EASE, EASE_STRENGTH } from './shove.js';

/** Radians. Turning by this for each id spreads any set of ids evenly round a circle. */
const GOLDEN_ANGLE = 2.39996;

/** Plans a gentle move out of the neighbours that a character overlaps, in place of any move deeper into them. */
export function easeOut(eid: number): void {
  const { Motion, Collider, internal } = current.characters;
  giveUpIfJammed(eid);
  let outX = 0;
  let outZ = 0;
  for (let link = internal.firstLink[eid]; link !== 0; link = internal.links[link + NEXT]) {
    const other = internal.links[link];
    if (predictMeeting(Motion, eid, other) !== Meeting.Overlapping) continue;
    const isOnOneSpot = impact.normalX === 0 && impact.normalZ === 0;
    const normalX = isOnOneSpot ? cos(eid * GOLDEN_ANGLE) : impact.normalX;
    const normalZ = isOnOneSpot ? sin(eid * GOLDEN_ANGLE) : impact.normalZ;
    const inward = Math.min(0, Motion.x[eid] * normalX + Motion.z[eid] * normalZ);
    Motion.x[eid] -= inward * normalX;
    Motion.z[eid] -= inward * normalZ;
    const share = internal.isActive[other] ? impact.excess / 2 : impact.excess;
    outX += normalX * share;
    outZ += normalZ * share;
  }
  const scale = Math.min(1, EASE / Math.sqrt(outX * outX + outZ * outZ));
  Motion.x[eid] += outX * scale;
  Motion.z[eid] += outZ * scale;
  internal.lentStrength[eid] = Math.max(internal.lentStrength[eid], Collider.strength[eid] + EASE_STRENGTH);
  addShover(eid);
}
