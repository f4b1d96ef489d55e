import { checkInteger, checkNotNegative, checkPositive, refuse } from '../levels/check.js';
import type { Vector } from '../levels/mesh.js';
import { wrapAngle } from '../levels/trig.js';
import type { CharacterWorld } from '../systems/world.js';
import { charactersOf } from './checks.js';
import { stepCharacters } from './step.js';

/** Turns frames of any length into ticks of `world.characters.dt`. */
export interface FixedStep {
  /** The most ticks that one frame runs. Time beyond that is dropped, so a slow frame cannot breed slower ones. */
  maxTicks: number;
  /** How far the display is between the last two ticks, from 0 up to 1. The interpolating functions take it. */
  alpha: number;
}

/** In ticks. A frame that is short of a tick by no more than rounding still runs it. */
const ROUNDING = 1e-6;

/** `maxTicks` defaults to 8, which keeps 60 ticks a second up to speed down to 7.5 frames a second. */
export function createFixedStep({ maxTicks = 8 }: { maxTicks?: number } = {}): FixedStep {
  checkInteger('createFixedStep: maxTicks', maxTicks, 1, Number.MAX_SAFE_INTEGER);
  return { maxTicks, alpha: 0 };
}

/**
 * Runs the ticks that are due after a frame of `seconds`, and returns how many. `tick` defaults to `stepCharacters`.
 * Contacts and trigger events last one tick, so a game that reads them passes its own.
 */
export function advanceFixedStep<W extends CharacterWorld>(
  world: W,
  clock: FixedStep,
  seconds: number,
  tick: (world: W) => unknown = stepCharacters,
): number {
  const { dt } = charactersOf('advanceFixedStep', world);
  if (!(clock?.maxTicks >= 1 && clock.alpha >= 0)) refuse('advanceFixedStep: clock', 'from createFixedStep', clock);
  checkNotNegative('advanceFixedStep: seconds', seconds);
  checkPositive('advanceFixedStep: world.characters.dt', dt);
  if (typeof tick !== 'function') refuse('advanceFixedStep: tick', 'a function', tick);
  const owed = clock.alpha + seconds / dt;
  const due = Math.floor(owed + ROUNDING);
  const ticks = Math.min(due, clock.maxTicks);
  clock.alpha = Math.max(0, owed - due);
  for (let count = 0; count < ticks; count++) tick(world);
  return ticks;
}

/** Writes where to draw a character or a solid, in metres, to `out`, and returns it. `alpha` is `FixedStep.alpha`. */
export function interpolatePosition<V extends Vector>(world: CharacterWorld, eid: number, alpha: number, out: V): V {
  const characters = charactersOf('interpolatePosition', world);
  const { Position, PreviousPosition, internal } = characters;
  const isSolid = internal.solidRoster.has[eid] === 1;
  if (!isSolid && !internal.colliders.has[eid]) refuse('interpolatePosition: eid', 'a character or a solid', eid);
  checkAlpha('interpolatePosition: alpha', alpha);
  // A solid's `Position` may already be the next tick's target.
  const x = isSolid ? characters.Solid.placedX[eid] : Position.x[eid];
  const y = isSolid ? characters.Solid.placedY[eid] : Position.y[eid];
  const z = isSolid ? characters.Solid.placedZ[eid] : Position.z[eid];
  out.x = x + (PreviousPosition.x[eid] - x) * (1 - alpha);
  out.y = y + (PreviousPosition.y[eid] - y) * (1 - alpha);
  out.z = z + (PreviousPosition.z[eid] - z) * (1 - alpha);
  return out;
}

/** The yaw at which to draw a solid, in radians. It turns the shorter way round, as the solid did. */
export function interpolateYaw(world: CharacterWorld, eid: number, alpha: number): number {
  const { Solid, internal } = charactersOf('interpolateYaw', world);
  if (!internal.solidRoster.has[eid]) refuse('interpolateYaw: eid', 'a solid', eid);
  checkAlpha('interpolateYaw: alpha', alpha);
  return Solid.placedYaw[eid] + wrapAngle(Solid.previousYaw[eid] - Solid.placedYaw[eid]) * (1 - alpha);
}

function checkAlpha(name: string, alpha: number): void {
  if (!(alpha >= 0 && alpha <= 1)) refuse(name, 'from 0 to 1', alpha);
}
