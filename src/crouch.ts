import { Mode } from '../components/collider.js';
import { checkFinite } from '../levels/check.js';
import { Hit, resetHit, spanBeyond } from '../levels/probe.js';
import { aimAtSpheres, body, loadBody, probe, TOUCH } from '../systems/body/body.js';
import { overlap } from '../systems/body/pushOut.js';
import { findObstacle, findOverlap } from '../systems/body/surroundings.js';
import { canCollide } from '../systems/crowd/neighbours.js';
import { prepareLevel } from '../systems/prepare.js';
import { Cylinder } from '../systems/state/grid.js';
import { MEMO, Memo, writeMemo } from '../systems/state/memo.js';
import { listRoster } from '../systems/state/roster.js';
import { findColliderFault } from '../systems/state/validity.js';
import type { Characters, CharacterWorld } from '../systems/world.js';
import { checkCharacter } from './checks.js';
import { indexCharacters, searchIndex } from './queries/characterIndex.js';

/** Among more characters than this, the queries' index finds those overhead, so a crowd stands up in linear time. */
const MOST_SCANNED = 256;

const step = new Hit();
const area = new Cylinder();

/**
 * Crouches or stands: sets a character's height, in metres, down to twice its radius. Returns false, and changes
 * nothing, if the level, a solid or another character is in the way of its head.
 */
export function trySetHeight(world: CharacterWorld, eid: number, height: number): boolean {
  checkCharacter('trySetHeight', world, eid);
  checkFinite('trySetHeight: height', height);
  const { characters } = world;
  const { Collider, internal } = characters;
  const fault = findColliderFault(Collider.radius[eid], height, Collider.stepHeight[eid], Collider.maxSlope[eid]);
  if (fault) throw new RangeError(`trySetHeight: ${fault}`);
  if (height === Collider.height[eid]) return true;
  if (height > Collider.height[eid] && !hasHeadroom(characters, eid, height)) return false;
  const knee = internal.memo[eid * MEMO + Memo.Knee];
  Collider.height[eid] = height;
  writeMemo(internal.memo, Collider, eid);
  if (Collider.mode[eid] === Mode.Simulated) foldLegs(characters, eid, knee);
  internal.known[eid] = 0;
  internal.hasLinks = false;
  return true;
}

/** Metres from a character's soles up to the centre of its head sphere, where a camera is clear of the level. */
export function eyeHeight(world: CharacterWorld, eid: number): number {
  checkCharacter('eyeHeight', world, eid);
  const { Collider } = world.characters;
  return Collider.height[eid] - Collider.radius[eid];
}

/** A deep crouch lowers the spheres from the old knee. If they come to rest on a step, the soles rise instead. */
function foldLegs(characters: Characters, eid: number, oldKnee: number): void {
  const drop = oldKnee - characters.internal.memo[eid * MEMO + Memo.Knee];
  if (!(drop > 0)) return;
  prepareLevel(characters);
  loadBody(eid);
  body.y += drop;
  aimAtSpheres();
  probe.radius += TOUCH;
  probe.setMove(0, -drop, 0);
  resetHit(step, 1);
  findObstacle(step);
  if (step.rank >= 1) return;
  characters.Position.y[eid] = body.y - drop * Math.max(step.rank, 0);
}

function hasHeadroom(characters: Characters, eid: number, height: number): boolean {
  prepareLevel(characters);
  loadBody(eid);
  const { radius } = body;
  probe.x = body.x;
  probe.z = body.z;
  probe.high = body.y + height - radius;
  probe.low = Math.min(probe.high, body.y + characters.Collider.height[eid] - radius + 0.001);
  probe.radius = radius;
  return !findOverlap(overlap) && !isUnderSomeone(characters, eid);
}

function isUnderSomeone(characters: Characters, eid: number): boolean {
  const everyone = listRoster(characters.internal.colliders);
  const index = everyone.length > MOST_SCANNED && indexCharacters(characters);
  if (!index) return isUnderAny(characters, eid, everyone, everyone.length);
  area.x = probe.x;
  area.z = probe.z;
  area.radius = probe.radius;
  return isUnderAny(characters, eid, index.grid.found, searchIndex(index, area));
}

/** Whether the head, on its way up through `probe`, would go into one of `others` that it is not in already. */
function isUnderAny(characters: Characters, eid: number, others: Int32Array, count: number): boolean {
  const { Position, Collider, internal } = characters;
  for (let at = 0; at < count; at++) {
    const other = others[at];
    const radius = Collider.radius[other];
    const reach = probe.radius + radius;
    const wayX = Position.x[other] - probe.x;
    if (Math.abs(wayX) >= reach || other === eid) continue;
    if (Collider.mode[other] === Mode.Disabled || !internal.colliders.has[other]) continue;
    const wayZ = Position.z[other] - probe.z;
    const low = Position.y[other] + radius;
    const wayY = spanBeyond(low, Position.y[other] + Collider.height[other] - radius, probe.low, probe.high);
    const isInTheWay = low > probe.low && wayX * wayX + wayY * wayY + wayZ * wayZ < reach * reach;
    if (isInTheWay && canCollide(characters, eid, other)) return true;
  }
  return false;
}
