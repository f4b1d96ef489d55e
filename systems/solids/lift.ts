import { GroundState } from '../../components/ground.js';
import { body } from '../body/body.js';
import { Footing, liftOntoGround } from '../body/follow.js';
import { floor } from '../body/footing.js';
import { current } from '../state/current.js';
import { piecesOf } from '../state/pieces.js';

// Solids move first, so a rising one comes up into the legs even of a body that is about to rise faster.

/** Whether the body is rising faster than a solid that rises too. */
export function isOutrunning(solid: number): boolean {
  const { Velocity, dt } = current.characters;
  const rise = riseOf(solid);
  return rise > 0 && Velocity.y[body.eid] * dt > rise;
}

/** Whether a solid has come up into the legs faster than the body is rising. */
export function isCaughtByLift(): boolean {
  const { Ground, internal } = current.characters;
  const isInAir = Ground.state[body.eid] !== GroundState.Grounded;
  const mayBeCaught = isInAir && piecesOf(internal).count > 0;
  return mayBeCaught && liftOntoGround() === Footing.Found && riseOf(floor.entity) > 0;
}

/** Metres by which a solid has risen this tick. The base level, 0, has not. */
export function riseOf(solid: number): number {
  const { Position, PreviousPosition } = current.characters;
  return solid === 0 ? 0 : Position.y[solid] - PreviousPosition.y[solid];
}
