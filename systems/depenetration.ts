import { Point } from '../levels/probe.js';
import { cos, sin } from '../levels/trig.js';
import { BASE_LEVEL, body, EVERYTHING, knownOf, loadBody, markPlace, returnTo, storeBody } from './body/body.js';
import { getOut } from './body/getOut.js';
import { isOverlapping, overlap } from './body/pushOut.js';
import { prepareMoves } from './prepare.js';
import { Known } from './state/memo.js';
import type { Characters, CharacterWorld } from './world.js';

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
  const { characters } = world;
  if (!prepareMoves(characters)) return world;
  const { active } = characters;
  for (let index = 0; index < active.length; index++) {
    if ((knownOf(characters, active[index]) & Known.AllClear) !== Known.AllClear)
      depenetrate(characters, active[index]);
  }
  return world;
}

function depenetrate(characters: Characters, eid: number): void {
  const { Status, internal } = characters;
  loadBody(characters, eid);
  if (Status.crusher[eid] !== 0 && !internal.solidCode?.isStillCrushed(characters)) Status.crusher[eid] = 0;
  const hasRoom = (internal.solidCode?.getOut ?? getOut)(characters) || makeDo(characters);
  if (hasRoom && Status.crusher[eid] === 0) body.known |= Known.AllClear;
  else {
    body.known = 0;
    Status.crushed[eid] = 1;
  }
  storeBody(characters);
}

/** There is no way out of everything at once. Returns whether it found room after all. */
function makeDo(characters: Characters): boolean {
  // The base level always wins: a body that a solid holds against it stays in the solid.
  body.scope = BASE_LEVEL;
  const isBuried = !getOut(characters) && isOverlapping(characters) && overlap.rank < -BURIED * body.radius;
  body.scope = EVERYTHING;
  return isBuried && findRoomAround(characters);
}

function findRoomAround(characters: Characters): boolean {
  markPlace(start);
  for (let ring = 1; ring <= ESCAPE_RINGS; ring++) {
    for (let direction = 0; direction < ESCAPE_DIRECTIONS; direction++) {
      const angle = (2 * Math.PI * direction) / ESCAPE_DIRECTIONS;
      body.x = start.x + ring * body.radius * cos(angle);
      body.z = start.z + ring * body.radius * sin(angle);
      if (!isOverlapping(characters)) return true;
    }
  }
  returnTo(start);
  return false;
}
