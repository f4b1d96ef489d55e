import type { Motion } from '../../components/motion.js';
import { body, loadBody, SKIN, TOUCH } from '../body/body.js';
import { reportMeeting } from '../body/bumps.js';
import { isOverlapping, Leeway, overlap, pushOut } from '../body/pushOut.js';
import { impact, Meeting, predictMeeting } from '../crowd/meeting.js';
import { NEXT } from '../crowd/neighbours.js';
import { addShover, claimRoomFor, shovers } from '../crowd/shove.js';
import { current } from '../state/current.js';
import { IdList } from '../state/idList.js';

// A shove goes one way and knows nothing of walls, so a crowd that is swept along one can lock with room to spare.
// Jostling mends such a plan: walls and neighbours push back, until all its moves fit together.

/** A crowd that has no room never settles, so it gets this many turns a head. */
const TURNS_EACH = 12;
/** A way out along walls is at most this many times the overlap: a wedge sharper than 15° crushes, and does not fling. */
const SQUEEZE = 4;

/** Those whose moves have changed since their last turn. `internal.isMarked` tells who is still waiting. */
const unsettled = new IdList();

/** Bends the shovers' moves round the level and each other. Whoever is in their way becomes a shover too. */
export function jostle(moves: Motion): void {
  const { isMarked } = current.characters.internal;
  for (let index = 0; index < shovers.count; index++) enlist(index);
  for (let turn = 0; turn < unsettled.count; turn++) {
    const eid = unsettled.ids[turn];
    isMarked[eid] = 0;
    if (turn >= TURNS_EACH * shovers.count) continue;
    partFromNeighbours(moves, eid);
    keepOutOfLevel(moves, eid);
  }
  unsettled.count = 0;
}

/** Gives a shover its first turn, and a strength of its own: `predictMeeting` would pass over equals who are held up. */
function enlist(index: number): void {
  const { lentStrength } = current.characters.internal;
  lentStrength[shovers.ids[index]] = lentStrength[shovers.ids[0]] - index;
  unsettle(shovers.ids[index]);
}

function unsettle(eid: number): void {
  const { isMarked } = current.characters.internal;
  if (!isMarked[eid]) unsettled.push(eid);
  isMarked[eid] = 1;
}

/** Each of two who would meet gives way by the whole excess. Half would do, but would take far longer to cross a crowd. */
function partFromNeighbours(moves: Motion, eid: number): void {
  const { internal } = current.characters;
  claimRoomFor(moves, eid);
  for (let link = internal.firstLink[eid]; link !== 0; link = internal.links[link + NEXT]) {
    const other = internal.links[link];
    if (predictMeeting(moves, eid, other) !== Meeting.Colliding) continue;
    reportMeeting(moves, eid, other);
    const metres = impact.excess + TOUCH;
    moves.x[eid] += impact.normalX * metres;
    moves.z[eid] += impact.normalZ * metres;
    unsettle(eid);
    if (!internal.isActive[other]) continue;
    moves.x[other] -= impact.normalX * metres;
    moves.z[other] -= impact.normalZ * metres;
    if (internal.shoveRounds[other] > 0) unsettle(other);
    else {
      addShover(other);
      enlist(shovers.count - 1);
    }
  }
}

/** Makes a move end clear of the level and the solids, by a gap in which the sweep will not feel them. */
function keepOutOfLevel(moves: Motion, eid: number): void {
  loadBody(eid);
  body.x += moves.x[eid];
  body.z += moves.z[eid];
  body.radius += SKIN;
  if (!isOverlapping()) return;
  const { x, z } = body;
  const longest = -SQUEEZE * overlap.rank + SKIN;
  if (!pushOut(Leeway.None)) return;
  const wayX = body.x - x;
  const wayZ = body.z - z;
  if (wayX * wayX + wayZ * wayZ > longest * longest) return;
  moves.x[eid] += wayX;
  moves.z[eid] += wayZ;
  unsettle(eid);
}
