import { addComponents } from 'bitecs';
import { ALL_LAYERS, DEFAULT_LAYER, Mode } from '../components/collider.js';
import { checkBits, checkFinite, refuse } from '../levels/check.js';
import type { Vector } from '../levels/mesh.js';
import { recordAirborne } from '../systems/body/footing.js';
import { writeMemo } from '../systems/state/memo.js';
import { findColliderFault } from '../systems/state/validity.js';
import type { Characters, CharacterWorld } from '../systems/world.js';
import { checkEntity, checkPoint } from './checks.js';
import { clearFields } from './fields.js';
import { placeCharacter } from './teleport.js';

/** A character's shape and rules. */
export interface ColliderOptions {
  /** Metres. The default is 0.3, or half the height if that is less. */
  radius?: number;
  /** Metres from the soles to the crown, at least twice the radius. The default is 1.8, or twice the radius if that is more. */
  height?: number;
  /** Metres: the highest step it takes. The default is 0.35, scaled with an unusual height. */
  stepHeight?: number;
  /** Radians: the steepest slope it stands on. The default is 0.873, or 50°. */
  maxSlope?: number;
  /** The stronger shoves the weaker. The default is 0. */
  strength?: number;
  /** The bits that say what it is. The default is 1. */
  layer?: number;
  /** The bits that say which characters and solids it collides with. The default is all. */
  mask?: number;
  /** Who moves it: a `Mode`, or its name in lower case. The default is `Mode.Simulated`. */
  mode?: Mode | Lowercase<keyof typeof Mode>;
}

export interface CharacterOptions extends ColliderOptions {
  /** Metres: the point between the soles. */
  x: number;
  y: number;
  z: number;
}

/** `ColliderOptions` with the defaults filled in. */
export interface ColliderSettings extends Required<ColliderOptions> {
  mode: Mode;
}

const RADIUS = 0.3;
const HEIGHT = 1.8;
const STEP_HEIGHT = 0.35;
const MAX_SLOPE = (50 * Math.PI) / 180;
const MODE_NAMES: readonly unknown[] = ['simulated', 'scripted', 'disabled'];

/** Fills in the defaults and checks the result. */
export function resolveCollider(caller: string, options: ColliderOptions): ColliderSettings {
  const {
    maxSlope = MAX_SLOPE,
    strength = 0,
    layer = DEFAULT_LAYER,
    mask = ALL_LAYERS,
    mode = Mode.Simulated,
  } = options;
  const {
    radius = options.height !== undefined && options.height > 0 ? Math.min(RADIUS, options.height / 2) : RADIUS,
  } = options;
  const { height = Math.max(HEIGHT, 2 * radius) } = options;
  const { stepHeight = STEP_HEIGHT * (height / HEIGHT) } = options;
  checkFinite(`${caller}: radius`, radius);
  checkFinite(`${caller}: height`, height);
  checkFinite(`${caller}: stepHeight`, stepHeight);
  checkFinite(`${caller}: maxSlope`, maxSlope);
  checkFinite(`${caller}: strength`, strength);
  checkBits(`${caller}: layer`, layer);
  checkBits(`${caller}: mask`, mask);
  const fault = findColliderFault(radius, height, stepHeight, maxSlope);
  if (fault) throw new RangeError(`${caller}: ${fault}`);
  const modeNumber = typeof mode === 'string' ? MODE_NAMES.indexOf(mode) : mode;
  if (MODE_NAMES[modeNumber] === undefined)
    refuse(`${caller}: mode`, `a Mode, or one of ${MODE_NAMES.join(', ')}`, mode);
  return { radius, height, stepHeight, maxSlope, strength, layer, mask, mode: modeNumber as Mode };
}

/** Makes an entity a character, and returns its id. bitECS's `removeEntity` is all that removal takes. */
export function addCharacter(world: CharacterWorld, eid: number, options: CharacterOptions): number {
  checkEntity('addCharacter', world, eid);
  if (world.characters.internal.solidRoster.has[eid]) refuse('addCharacter: eid', 'an entity that is not a solid', eid);
  checkPoint('addCharacter', options?.x, options?.y, options?.z);
  attachCharacter(world, eid, options, resolveCollider('addCharacter', options));
  return eid;
}

/** `addCharacter`, for arguments that have been checked. */
export function attachCharacter(world: CharacterWorld, eid: number, place: Vector, settings: ColliderSettings): void {
  const { characters } = world;
  const { Position, PreviousPosition, Velocity, Motion, Collider, Ground, Ride, Status } = characters;
  Velocity.x[eid] = Velocity.y[eid] = Velocity.z[eid] = 0;
  clearFields(Motion, eid);
  clearFields(Ground, eid);
  clearFields(Ride, eid);
  clearFields(Status, eid);
  writeCollider(characters, eid, settings);
  recordAirborne(characters, eid);
  placeCharacter(characters, eid, place.x, place.y, place.z);
  // Last, so that the game's observers see the values.
  addComponents(world, eid, [Position, PreviousPosition, Velocity, Motion, Ground, Ride, Status, Collider]);
}

export function writeCollider({ Collider, internal }: Characters, eid: number, settings: ColliderSettings): void {
  Collider.radius[eid] = settings.radius;
  Collider.height[eid] = settings.height;
  Collider.stepHeight[eid] = settings.stepHeight;
  Collider.maxSlope[eid] = settings.maxSlope;
  Collider.strength[eid] = settings.strength;
  Collider.layer[eid] = settings.layer;
  Collider.mask[eid] = settings.mask;
  Collider.mode[eid] = settings.mode;
  writeMemo(internal.memo, Collider, eid);
}
