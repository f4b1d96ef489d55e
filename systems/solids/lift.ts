import { GroundState } from '../../components/ground.js';
import { body } from '../body/body.js';
import { Footing, liftOntoGround } from '../body/follow.js';
import { floor } from '../body/footing.js';
import { piecesOf } from '../state/pieces.js';
import type { Characters } from '../world.js';

// Solids move first, so a rising one comes up into the legs even of a body that is about to rise faster.

/** Whether the body is rising faster than a solid that rises too. */
export function isOutrunning(characters: Characters, solid: number): boolean {
  const rise = riseOf(characters, solid);
  return rise > 0 && characters.Velocity.y[body.eid] * characters.dt > rise;
}

/** Whether a solid has come up into the legs faster than the body is rising. */
export function isCaughtByLift(characters: Characters): boolean {
  const isInAir = characters.Ground.state[body.eid] !== GroundState.Grounded;
  const mayBeCaught = isInAir && piecesOf(characters.internal).count > 0;
  return mayBeCaught && liftOntoGround(characters) === Footing.Found && riseOf(characters, floor.entity) > 0;
}

/** Metres by which a solid has risen this tick. The base level, 0, has not. */
export function riseOf({ Position, PreviousPosition }: Characters, solid: number): number {
  return solid === 0 ? 0 : Position.y[solid] - PreviousPosition.y[solid];
}
