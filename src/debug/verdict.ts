import { checkCharacter } from '../checks.js';
import { Blocked, type Characters, type CharacterWorld, GroundState, Mode, SteeringState } from '../index.js';
import { hasWish, isGettingNowhere, readMovement } from './motion.js';

/** What a character did in the last tick, and why. */
export interface Verdict {
  /** Whether it gets nowhere, is only turned aside, or has nothing in its way. */
  kind: 'stuck' | 'hindered' | 'free';
  /** Such as "step 0.41 m is higher than stepHeight 0.35 m". */
  text: string;
}

export const metres = (length: number): string => `${length.toFixed(2)} m`;
export const degrees = (angle: number, digits = 0): string => `${((angle * 180) / Math.PI).toFixed(digits)}°`;
/** The angle of a face whose normal has this upward part. */
export const slopeOf = (normalY: number): number => Math.acos(Math.min(1, normalY));

/** Says in words why a character is, or is not, getting where it wants to go. Call it after a tick. */
export function explainCharacter(world: CharacterWorld, eid: number): Verdict {
  checkCharacter('explainCharacter', world, eid);
  const { characters } = world;
  const { Position, Collider, Status, Ground } = characters;
  if (Collider.mode[eid] === Mode.Disabled) return { kind: 'free', text: 'disabled: it neither moves nor blocks' };
  if (Collider.mode[eid] === Mode.Scripted) return { kind: 'free', text: 'scripted: only the game moves it' };
  if (!Number.isFinite(Position.x[eid] + Position.y[eid] + Position.z[eid]))
    return { kind: 'stuck', text: 'its Position is not finite' };
  if (Status.crushed[eid]) {
    const text = Status.crusher[eid] ? `crushed by solid ${Status.crusher[eid]}` : 'crushed: there is no room for it';
    return { kind: 'stuck', text };
  }

  const movement = readMovement(characters, eid);
  const kind = isGettingNowhere(movement) ? 'stuck' : 'hindered';
  if (Status.blocked[eid] !== Blocked.None) return { kind, text: explainBlock(characters, eid) };
  if (Ground.state[eid] === GroundState.Steep)
    return { kind, text: `sliding: ${explainSlope(Ground.normalY[eid], Collider.maxSlope[eid])}` };
  if (Ground.state[eid] === GroundState.Airborne) return { kind: 'free', text: 'in the air' };
  const errand = characters.internal.walkerRoster.has[eid] ? characters.Steering.state[eid] : SteeringState.Idle;
  if (errand === SteeringState.Stuck) return { kind: 'stuck', text: 'making no headway towards its goal' };
  if (errand === SteeringState.Arrived) return { kind: 'free', text: 'arrived' };
  if (errand === SteeringState.Moving && !hasWish(movement)) return { kind: 'hindered', text: 'waiting for a way on' };
  if (kind === 'stuck') return { kind: 'hindered', text: 'barely moving, with nothing in its way' };
  return { kind: 'free', text: hasWish(movement) ? 'walking freely' : 'standing: it is not asked to move' };
}

function explainBlock({ Status, Collider }: Characters, eid: number): string {
  const other = Status.entity[eid];
  const height = Status.height[eid];
  const ofSolid = other ? ` (solid ${other})` : '';
  switch (Status.blocked[eid]) {
    case Blocked.Character:
      return `blocked by entity ${other}`;
    case Blocked.Step: {
      const digits = digitsToTellApart(height, Collider.stepHeight[eid], 2);
      return `step ${height.toFixed(digits)} m is higher than stepHeight ${Collider.stepHeight[eid].toFixed(digits)} m${ofSolid}`;
    }
    case Blocked.Slope:
      return explainSlope(Status.normalY[eid], Collider.maxSlope[eid]) + ofSolid;
    case Blocked.Headroom:
      return `no headroom: it is ${metres(Collider.height[eid])} tall, and meets something at ${metres(height)}${ofSolid}`;
    default:
      return `blocked by a wall${ofSolid}`;
  }
}

function explainSlope(normalY: number, maxSlope: number): string {
  const slope = slopeOf(normalY);
  if (slope <= maxSlope) return `no room to go on up a slope of ${degrees(slope)}`;
  const digits = digitsToTellApart((slope * 180) / Math.PI, (maxSlope * 180) / Math.PI, 0);
  return `slope ${degrees(slope, digits)} is steeper than ${degrees(maxSlope, digits)}`;
}

/** So that no verdict reads "0.35 m is higher than 0.35 m". */
function digitsToTellApart(a: number, b: number, least: number): number {
  return [least, least + 1].find((digits) => a.toFixed(digits) !== b.toFixed(digits)) ?? least + 2;
}
