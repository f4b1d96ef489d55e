import { GroundState } from '../components/ground.js';
import { JumpPhase } from '../components/motor.js';
import { current, enter } from './state/current.js';
import { reportIfNotFinite } from './state/validity.js';
import type { CharacterWorld } from './world.js';

/** The share of its speed that a rise keeps when the jump is cut short. */
const CUT_JUMP = 0.5;

/**
 * Turns each motor's input into `Velocity`: it accelerates towards the wished velocity, so knockback fades, and jumps.
 *
 * Reads `Motor` and `Ground`. Writes `Velocity`, and consumes `Motor.jump` and `cutJump`. Without it the game writes
 * `Velocity` itself.
 */
export function motorSystem<W extends CharacterWorld>(world: W): W {
  const { characters } = world;
  const { active, internal } = characters;
  if (internal.motors.top === 0 || characters.dt === 0) return world;
  enter(characters);
  for (let index = 0; index < active.length; index++) {
    const eid = active[index];
    if (!internal.motors.has[eid]) continue;
    accelerate(eid);
    jump(eid);
  }
  return world;
}

function accelerate(eid: number): void {
  const { Motor, Velocity, Ground, dt, internal } = current.characters;
  const { surfaces } = internal;
  const isGrounded = Ground.state[eid] === GroundState.Grounded;
  const surface = isGrounded && surfaces.size > 0 ? surfaces.get(Ground.surface[eid]) : undefined;
  const moveX = Motor.moveX[eid];
  const moveZ = Motor.moveZ[eid];
  const inputSquared = moveX * moveX + moveZ * moveZ;
  const fullSpeed = surface ? Motor.speed[eid] * surface.speed : Motor.speed[eid];
  const speed = inputSquared > 1 ? fullSpeed / Math.sqrt(inputSquared) : fullSpeed;
  const acceleration = isGrounded ? Motor.acceleration[eid] : Motor.airAcceleration[eid];
  const most = (surface ? acceleration * surface.grip : acceleration) * dt;

  const lackX = moveX * speed - Velocity.x[eid];
  const lackZ = moveZ * speed - Velocity.z[eid];
  const lackSquared = lackX * lackX + lackZ * lackZ;
  if (!Number.isFinite(lackSquared + most)) {
    reportIfNotFinite(current.characters, eid, ['Motor', 'Velocity']);
    return;
  }
  const shortfall = lackSquared > most * most ? 1 - most / Math.sqrt(lackSquared) : 0;
  Velocity.x[eid] = moveX * speed - lackX * shortfall;
  Velocity.z[eid] = moveZ * speed - lackZ * shortfall;
}

function jump(eid: number): void {
  const { Motor, Velocity, Ground, dt } = current.characters;
  const isGrounded = Ground.state[eid] === GroundState.Grounded;
  const isPressed = Motor.jump[eid] !== 0;
  if (isGrounded) Motor.coyoteLeft[eid] = Velocity.y[eid] > 0 ? 0 : Motor.coyoteTime[eid];
  if (isGrounded && !isPressed && Motor.bufferLeft[eid] === 0) {
    Motor.cutJump[eid] = 0;
    Motor.jumpPhase[eid] = JumpPhase.None;
    return;
  }

  if (isPressed) {
    Motor.jump[eid] = 0;
    Motor.bufferLeft[eid] = Motor.jumpBuffer[eid];
    if (Motor.jumpPhase[eid] === JumpPhase.Released) Motor.jumpPhase[eid] = JumpPhase.None;
  }
  const isReleased = Motor.cutJump[eid] !== 0 || Motor.jumpPhase[eid] === JumpPhase.Released;
  Motor.cutJump[eid] = 0;
  if ((isPressed || Motor.bufferLeft[eid] > 0) && (isGrounded || Motor.coyoteLeft[eid] > 0)) {
    const gravity = Math.max(0, current.characters.gravity * Motor.gravityScale[eid]);
    Velocity.y[eid] = Math.max(Velocity.y[eid], Math.sqrt(2 * gravity * Motor.jumpHeight[eid]));
    Motor.jumpPhase[eid] = JumpPhase.Rising;
    Motor.bufferLeft[eid] = Motor.coyoteLeft[eid] = 0;
  }
  if (Motor.jumpPhase[eid] === JumpPhase.Rising && (isReleased || Velocity.y[eid] <= 0)) {
    if (Velocity.y[eid] > 0) Velocity.y[eid] *= CUT_JUMP;
    Motor.jumpPhase[eid] = JumpPhase.None;
  } else if (isReleased) Motor.jumpPhase[eid] = Motor.bufferLeft[eid] > 0 ? JumpPhase.Released : JumpPhase.None;
  Motor.bufferLeft[eid] = Math.max(0, Motor.bufferLeft[eid] - dt);
  Motor.coyoteLeft[eid] = Math.max(0, Motor.coyoteLeft[eid] - dt);
}
