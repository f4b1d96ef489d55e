import { GroundState } from '../components/ground.js';
import { NO_TRIANGLE } from '../levels/probe.js';
import { isCharacter, loadMover, obstacle } from './body/advance.js';
import { body, knownOf, markPlace, origin, storeBody } from './body/body.js';
import { Footing, followGround, leaveGround } from './body/follow.js';
import { floor, recordAirborne, recordFooting, recordSupport } from './body/footing.js';
import { Ending, moveVertically, vertical } from './body/vertical.js';
import { PERCHED_FALL } from './crowd/meeting.js';
import { prepareMoves } from './prepare.js';
import { current } from './state/current.js';
import { Known } from './state/memo.js';
import { LARGEST_VALUE, reportIfNotFinite } from './state/validity.js';
import type { CharacterWorld } from './world.js';

/**
 * Gravity and the ground: keeps those who stand on the ground, lets the others rise, fall, slide and land.
 *
 * Reads `Velocity.y`. Writes it, `Position`, `Ground`, `contacts` and `Status`. Without it nobody jumps, falls or is
 * grounded, which suits a top-down game.
 */
export function groundSystem<W extends CharacterWorld>(world: W): W {
  if (!prepareMoves(world)) return world;
  const { active, Velocity, Ground, internal } = current.characters;
  internal.solidCode?.wakeUnsupported();
  for (let index = 0; index < active.length; index++) {
    const eid = active[index];
    const isStanding = Ground.state[eid] === GroundState.Grounded && Velocity.y[eid] === 0;
    if (!isStanding || (knownOf(eid) & (Known.Footed | Known.Resting)) === 0) settle(eid);
  }
  return world;
}

function settle(eid: number): void {
  const { Velocity } = current.characters;
  if (!(Math.abs(Velocity.y[eid]) < LARGEST_VALUE)) reportIfNotFinite(current.characters, eid, ['Velocity']);
  loadMover(eid);
  markPlace(origin);
  if (body.isGrounded && (body.known & Known.Footed) === 0) stayOnGround();
  if (body.isGrounded) Velocity.y[eid] = 0;
  else fly();
  storeBody();
}

function stayOnGround(): void {
  const footing = followGround();
  if (footing === Footing.NoRoom) {
    body.y = origin.y;
    // A character overhead does not crush.
    if (!isCharacter(obstacle)) current.characters.Status.crushed[body.eid] = 1;
  }
  if (footing === Footing.None) leaveGround();
  else recordFooting();
  if (footing === Footing.Found && wasOnRayHit()) {
    body.y = origin.y;
    body.known |= Known.Resting;
  }
}

/** Whether the soles were on the very point that the ray found, and not held up by a rim, an edge or a wedge. */
function wasOnRayHit(): boolean {
  const { Position } = current.characters;
  // As nearly as `Position` can hold it. `storeBody` overwrites this.
  Position.y[body.eid] = floor.y;
  return (
    floor.triangle !== NO_TRIANGLE && floor.x === body.x && Position.y[body.eid] === origin.y && floor.z === body.z
  );
}

function fly(): void {
  const { characters } = current;
  const { Velocity, Ride, dt, internal, Ground } = characters;
  const { eid } = body;
  const hasMotor = internal.motors.has[eid] === 1;
  const gravity = hasMotor ? characters.gravity * characters.Motor.gravityScale[eid] : characters.gravity;
  const fastestFall = hasMotor ? characters.Motor.maxFallSpeed[eid] : LARGEST_VALUE / 2;
  const before = Velocity.y[eid];
  const after = Math.max(before - gravity * dt, Math.min(before, -fastestFall));
  // The mean of the two speeds is exact under gravity, so a jump is as high at any tick rate.
  const rise = ((before + after) / 2) * dt;

  const isCaught = rise > 0 && internal.solidCode?.isCaughtByLift();
  const { y } = body;
  vertical.y = rise;
  const ending = isCaught ? Ending.Landed : moveVertically();
  if (ending >= Ending.Wedged) {
    const fallSpeed = Math.sqrt(Math.max(0, before * before + 2 * gravity * Math.max(0, y - body.y)));
    Ground.landingSpeed[eid] = Math.max(0, Math.min(fallSpeed, -after));
    Ground.stepped[eid] += Math.max(0, body.y - y);
    Velocity.y[eid] = 0;
    recordFooting();
    return;
  }
  recordAirborne(characters, eid);
  if (ending === Ending.Sliding && rise <= 0) recordSupport(GroundState.Steep);
  // The solid that it has just left carried it for this tick, and hands over its rise for the next.
  Velocity.y[eid] =
    ending === Ending.Stopped ? (rise > 0 ? 0 : Math.max(after, -PERCHED_FALL)) : after + Ride.velocityY[eid];
  Ride.velocityY[eid] = 0;
}
