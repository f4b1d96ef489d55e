import { Mode } from '../components/collider.js';
import { Blocked } from '../components/status.js';
import { checkNotNegative } from '../levels/check.js';
import { current, enter } from './state/current.js';
import { isMemoCurrent, Known, LastMove, writeMemo } from './state/memo.js';
import { listRoster } from './state/roster.js';
import { findColliderFault, LARGEST_VALUE, reportIfNotFinite, reportInvalid } from './state/validity.js';
import type { CharacterWorld } from './world.js';

/**
 * Opens a tick: lists the active characters in id order, checks their values, and clears the last tick's results.
 *
 * Reads `Position`, `Velocity` and `Collider`. Writes `active`, `PreviousPosition`, `Motion` and `contacts`.
 * Every other system needs it to have run.
 */
export function beginTickSystem<W extends CharacterWorld>(world: W): W {
  const { characters } = world;
  const { internal } = characters;
  checkNotNegative('world.characters.dt', characters.dt);
  checkNotNegative('world.characters.gravity', characters.gravity);
  internal.hasMotion = internal.hasLinks = internal.isActiveStale = false;
  characters.contacts.count = 0;
  enter(characters);
  clearResults();
  listActive();
  internal.solidCode?.rememberPoses(characters);
  internal.census?.noteMoves(internal.only);
  return world;
}

function clearResults(): void {
  const { Motion, Ground, Status, dt, internal } = current.characters;
  internal.isActive.fill(0, 0, internal.colliders.top);
  internal.lastContact.fill(-1, 0, internal.colliders.top);
  clearField(Motion.x);
  clearField(Motion.z);
  clearField(Ground.stepped);
  clearField(Ground.landingSpeed);
  clearField(Ground.turn);
  if (dt > 0) clearField(Status.crushed);
}

function clearField(field: Float64Array | Float32Array | Uint8Array): void {
  const { internal } = current.characters;
  if (internal.only) for (const eid of internal.only) field[eid] = 0;
  else field.fill(0, 0, internal.colliders.top);
}

function listActive(): void {
  const { characters } = current;
  const { Velocity, PreviousPosition, Collider, Status, internal, Position } = characters;
  const { activeBuffer, memo, known, lastMove, isActive } = internal;
  const candidates = internal.only ?? listRoster(internal.colliders);
  let count = 0;
  for (let index = 0; index < candidates.length; index++) {
    const eid = candidates[index];
    const x = Position.x[eid];
    const y = Position.y[eid];
    const z = Position.z[eid];
    // Without a branch: neither can be foreseen.
    const way =
      Math.abs(x - PreviousPosition.x[eid]) +
      Math.abs(y - PreviousPosition.y[eid]) +
      Math.abs(z - PreviousPosition.z[eid]);
    lastMove[eid] = +(way === 0) * LastMove.Still + +(Status.blocked[eid] !== Blocked.None) * LastMove.Blocked;
    Status.blocked[eid] = Blocked.None;
    PreviousPosition.x[eid] = x;
    PreviousPosition.y[eid] = y;
    PreviousPosition.z[eid] = z;
    const mode = Collider.mode[eid];
    if (mode === Mode.Disabled) continue;

    const speed = Math.abs(Velocity.x[eid]) + Math.abs(Velocity.y[eid]) + Math.abs(Velocity.z[eid]);
    const looksSound = Math.abs(x) + Math.abs(y) + Math.abs(z) + speed < LARGEST_VALUE;
    if (!looksSound && reportIfNotFinite(characters, eid, ['Position', 'Velocity'])) continue;
    if (!isMemoCurrent(memo, Collider, eid) && !measureAgain(eid)) continue;
    if (mode !== Mode.Simulated) continue;
    known[eid] &= ~Known.Footed;
    isActive[eid] = 1;
    activeBuffer[count++] = eid;
  }
  if (count !== characters.active.length) characters.active = activeBuffer.subarray(0, count);
}

/** Takes in a `Collider` that the game has changed. Returns false if it makes no sense. */
function measureAgain(eid: number): boolean {
  const { Collider, internal } = current.characters;
  const fault = findColliderFault(
    Collider.radius[eid],
    Collider.height[eid],
    Collider.stepHeight[eid],
    Collider.maxSlope[eid],
  );
  if (fault) reportInvalid(current.characters, eid, `Collider.${fault}`);
  else writeMemo(internal.memo, Collider, eid);
  internal.known[eid] = 0;
  return !fault;
}
