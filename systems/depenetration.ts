import { Point } from '../levels/probe.js';
import { cos, sin } from '../levels/trig.js';
import { BASE_LEVEL, body, EVERYTHING, knownOf, loadBody, markPlace, returnTo, storeBody } from './body/body.js';
import { getOut } from './body/getOut.js';
import { isOverlapping, overlap } from './body/pushOut.js';
import { prepareMoves } from './prepare.js';
import { current } from './state/current.js';
import { Known } from './state/memo.js';
import type { CharacterWorld } from './world.js';

/** A character spawned inside something narrower than itself looks for room in these rings, a radius apart. */
const ESCAPE_RINGS = 4;
const ESCAPE_DIRECTIONS = 8;
/** Only a spawn or a teleport gets a character this many radii into the base level. */
const BURIED = 0.1;

const start = new Point();

/**
 * Pushes characters out of whatever part of the level they still overlap: after a spawn, a teleport or rounding.
 *
 * Reads `Collider`. Writes `Position` and `Status.crushed`. Without it a character that is placed in a wall stays there
 * until it walks out, and a crush never ends.
 */
export function depenetrationSystem<W extends CharacterWorld>(world: W): W {
  if (!prepareMoves(world)) return world;
  const { active } = current.characters;
  for (let index = 0; index < active.length; index++) {
    if ((knownOf(active[index]) & Known.AllClear) !== Known.AllClear) depenetrate(active[index]);
  }
  return world;
}

function depenetrate(eid: number): void {
  const { Status, internal } = current.characters;
  loadBody(eid);
  if (Status.crusher[eid] !== 0 && !internal.solidCode?.isStillCrushed()) Status.crusher[eid] = 0;
  const hasRoom = (internal.solidCode?.getOut ?? getOut)() || makeDo();
  if (hasRoom && Status.crusher[eid] === 0) body.known |= Known.AllClear;
  else {
    body.known = 0;
    Status.crushed[eid] = 1;
  }
  storeBody();
}

/** There is no way out of everything at once. Returns whether it found room after all. */
function makeDo(): boolean {
  // The base level always wins: a body that a solid holds against it stays in the solid.
  body.scope = BASE_LEVEL;
  const isBuried = !getOut() && isOverlapping() && overlap.rank < -BURIED * body.radius;
  body.scope = EVERYTHING;
  return isBuried && findRoomAround();
}

function findRoomAround(): boolean {
  markPlace(start);
  for (let ring = 1; ring <= ESCAPE_RINGS; ring++) {
    for (let direction = 0; direction < ESCAPE_DIRECTIONS; direction++) {
      const angle = (2 * Math.PI * direction) / ESCAPE_DIRECTIONS;
      body.x = start.x + ring * body.radius * cos(angle);
      body.z = start.z + ring * body.radius * sin(angle);
      if (!isOverlapping()) return true;
    }
  }
  returnTo(start);
  return false;
}
