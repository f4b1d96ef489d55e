import { addEntity, getAllEntities } from 'bitecs';
import { checkInteger, refuse } from '../../levels/check.js';
import type { Vector } from '../../levels/mesh.js';
import { createRandom } from '../../levels/random.js';
import { cos } from '../../levels/trig.js';
import { prepareLevel } from '../../systems/prepare.js';
import type { CharacterWorld } from '../../systems/world.js';
import { attachCharacter, type ColliderOptions, type ColliderSettings, resolveCollider } from '../character.js';
import { charactersOf } from '../checks.js';
import { attachMotor, checkMotorOptions, type MotorOptions } from '../motor.js';
import { AXES, type Bounds, listFloors } from './floors.js';
import { findPlaces, orderByPlace } from './places.js';

/** One value for all, or the least and the most, between which each character draws its own. */
export type Spread = number | readonly [least: number, most: number];

export interface CrowdOptions extends Omit<ColliderOptions, 'radius' | 'height'> {
  count: number;
  /** A whole number. The same seed in the same world gives the same crowd. The default is 1. */
  seed?: number;
  /** The box that their soles must be in. The default is everywhere. */
  bounds?: Bounds;
  /** The surfaces that they may stand on. The default is all. */
  surfaces?: readonly number[];
  /** Has the last word on each spot, such as whether a goal can be reached from it. */
  where?: (point: Vector) => boolean;
  /** Metres, with the defaults of `addCharacter`. The wider are also the taller. */
  radius?: Spread;
  height?: Spread;
  /** What `addMotor` takes, with a spread of speeds. With false they get no motor. */
  motor?: (Omit<MotorOptions, 'speed'> & { speed?: Spread }) | false;
}

/** Metres by which `bounds` is taken to be taller, so that a floor exactly at its limit counts. */
const BOUNDS_SLACK = 1e-4;
const MOST_COUNT = 2 ** 32;

/**
 * Adds `count` characters at random on walkable ground, clear of the level and of everyone else, and returns their ids.
 * If they do not all fit, it adds none and throws an error that says how many would.
 */
export function spawnCrowd(world: CharacterWorld, options: CrowdOptions): number[] {
  const characters = charactersOf('spawnCrowd', world);
  checkInteger('spawnCrowd: count', options?.count, 0, MOST_COUNT);
  const { count, seed = 1, bounds = {}, surfaces, where, radius, height, motor = {} } = options;
  if (!Number.isSafeInteger(seed)) refuse('spawnCrowd: seed', 'a whole number', seed);
  if (surfaces !== undefined && !Array.isArray(surfaces)) refuse('spawnCrowd: surfaces', 'an array', surfaces);
  for (const surface of surfaces ?? []) checkInteger('spawnCrowd: surfaces', surface, 0, 0xffff);
  if (where !== undefined && typeof where !== 'function') refuse('spawnCrowd: where', 'a function', where);
  const speed = motor ? motor.speed : undefined;
  for (const [name, spread] of Object.entries({ radius, height, 'motor.speed': speed })) checkSpread(name, spread);
  const colliderAt = (share: number): ColliderSettings =>
    resolveCollider('spawnCrowd', { ...options, radius: pick(radius, share), height: pick(height, share) });
  const [smallest, largest] = [colliderAt(0), colliderAt(1)];
  for (const share of [0, 1]) checkMotorOptions('spawnCrowd: motor', { ...motor, speed: pick(speed, share) });
  const [min, max] = resolveBounds(bounds);

  prepareLevel(characters);
  const random = createRandom(seed);
  const freeIds = Math.max(0, characters.capacity - 1 - getAllEntities(world).length);
  const places = findPlaces(characters, {
    count: Math.min(count, freeIds),
    floors: listFloors(characters, { min, max, minUp: cos(largest.maxSlope), surfaces: surfaces && new Set(surfaces) }),
    random,
    drawCollider: Array.isArray(radius) || Array.isArray(height) ? () => colliderAt(random()) : () => smallest,
    widest: largest.radius,
    where,
  });
  if (places.length < count) {
    const limit = places.length < freeIds ? 'on the free ground' : `in the capacity of ${characters.capacity}`;
    refuse('spawnCrowd: count', `at most ${places.length}, as many as fit ${limit}`, count);
  }

  const settings: MotorOptions = { ...motor, speed: undefined };
  const ids = new Array<number>(count);
  for (const index of orderByPlace(places)) {
    const eid = addEntity(world);
    attachCharacter(world, eid, places[index], places[index].collider);
    settings.speed = pick(speed, random());
    if (motor) attachMotor(world, eid, settings);
    ids[index] = eid;
  }
  return ids;
}

function pick(spread: Spread | undefined, share: number): number | undefined {
  return typeof spread === 'object' ? spread[0] + share * (spread[1] - spread[0]) : spread;
}

function checkSpread(name: string, spread: Spread | undefined): void {
  if (typeof spread !== 'object') return;
  if (!(spread?.length === 2 && spread.every(Number.isFinite) && spread[0] <= spread[1]))
    refuse(`spawnCrowd: ${name}`, 'a number or [least, most]', `${spread}`);
}

function resolveBounds(bounds: Bounds): [min: Vector, max: Vector] {
  const isSound = (side?: object): boolean => side === undefined || AXES.some((axis) => axis in Object(side));
  if (
    !(
      bounds &&
      (bounds.min || bounds.max || Object.keys(bounds).length === 0) &&
      isSound(bounds.min) &&
      isSound(bounds.max)
    )
  )
    refuse('spawnCrowd: bounds', '{ min: { x, y, z }, max: { x, y, z } }, or a part of that', JSON.stringify(bounds));
  const min = { x: 0, y: 0, z: 0 };
  const max = { ...min };
  for (const axis of AXES) {
    const least = bounds.min?.[axis] ?? Number.NEGATIVE_INFINITY;
    const most = bounds.max?.[axis] ?? Number.POSITIVE_INFINITY;
    if (!(typeof least === 'number' && typeof most === 'number' && least <= most))
      refuse(`spawnCrowd: bounds.min.${axis}`, `a number no greater than bounds.max.${axis} (${most})`, least);
    min[axis] = axis === 'y' ? least - BOUNDS_SLACK : least;
    max[axis] = axis === 'y' ? most + BOUNDS_SLACK : most;
  }
  return [min, max];
}
