import { addEntity, createWorld } from 'bitecs';
import { Surface, type Walker } from '../../levels/samples/index.js';
import { MIN_Y } from '../../levels/tree.js';
import {
  addCharacter,
  addMotor,
  addSolid,
  addTrigger,
  type CharacterWorld,
  type ColliderOptions,
  chase,
  createLevel,
  flee,
  setSurface,
  steerAlong,
  teleport,
  wander,
  withCharacters,
} from '../index.js';
import { type Body, type Choice, toCollider } from './settings.js';
import { type Stage, spawnWhatFits } from './stage.js';

/** A stage with its characters. */
export interface Scene {
  stage: Stage;
  world: CharacterWorld;
  player: number;
  /** Everyone else. */
  crowd: number[];
  /** How many wanderers there was no room for. */
  leftOut: number;
  /** One for each of the stage's moving parts. */
  solids: number[];
  /** The colours of the player and the teams, by entity id. */
  tints: number[];
  /** Ticks so far. */
  tick: number;
}

/** Metres per second. */
const STROLL = [1.1, 1.7] as const;
const PLAYER_TINT = 0xffffff;
const TEAM_TINTS = [0x56b4e9, 0xcc79a7, 0x2fc49b, 0xb9c4d8];
/** Ids for the player, a cast, solids and triggers. */
const SPARE_IDS = 1024;
/** Metres below the level at which one who fell off is put back. */
const ABYSS = 30;

export function createScene(stage: Stage, { seed, crowd: count }: Choice, body: Body): Scene {
  const world = withCharacters(createWorld(), { level: stage.level, capacity: count + SPARE_IDS });
  const collider = toCollider(body);
  if (stage.surfaceColours) {
    setSurface(world, Surface.Ice, { grip: 0.05 });
    setSurface(world, Surface.Mud, { speed: 0.4 });
  }
  const player = addMotor(world, addCharacter(world, addEntity(world), { ...stage.start, ...collider, strength: 1 }));
  const solids = stage.movingParts.map(({ mesh, pose }) =>
    addSolid(world, addEntity(world), { shape: createLevel(mesh), ...pose(0) }),
  );
  for (const trigger of stage.triggers) addTrigger(world, addEntity(world), trigger);
  const cast = addCast(world, stage.cast ?? [], player, collider);
  const wanderers = spawnWhatFits(world, {
    ...collider,
    count,
    seed,
    surfaces: stage.crowdSurfaces,
    motor: { speed: STROLL },
  });
  for (const eid of wanderers) wander(world, eid, { seed });
  const tints: number[] = [];
  tints[player] = PLAYER_TINT;
  for (const [index, { team }] of stage.cast?.entries() ?? []) tints[cast[index]] = TEAM_TINTS[team];
  const crowd = [...cast, ...wanderers];
  return { stage, world, player, crowd, leftOut: count - wanderers.length, solids, tints, tick: 0 };
}

function addCast(world: CharacterWorld, cast: Walker[], player: number, collider: ColliderOptions): number[] {
  const ids = cast.map(({ start, speed }) =>
    addMotor(world, addCharacter(world, addEntity(world), { ...start, ...collider }), { speed }),
  );
  for (const [index, walker] of cast.entries()) {
    if (walker.role === 'travel') steerAlong(world, ids[index], walker.waypoints);
    else ({ chase, flee })[walker.role](world, ids[index], walker.target === 'player' ? player : ids[walker.target]);
  }
  return ids;
}

export function secondsOf({ tick, world }: Scene): number {
  return tick * world.characters.dt;
}

/** The game's part of a tick: moves the lifts and doors, and puts back whoever has fallen off the level. */
export function advanceScene(scene: Scene): void {
  const { world, stage, solids } = scene;
  const { Position, Velocity, Solid, active, level } = world.characters;
  scene.tick++;
  for (const [index, eid] of solids.entries()) {
    const { x, y, z, yaw } = stage.movingParts[index].pose(secondsOf(scene));
    [Position.x[eid], Position.y[eid], Position.z[eid], Solid.yaw[eid]] = [x, y, z, yaw];
  }
  const bottom = level.tree.boxes[MIN_Y] - ABYSS;
  for (const eid of active) {
    if (Position.y[eid] > bottom) continue;
    teleport(world, eid, stage.start.x, stage.start.y, stage.start.z);
    Velocity.y[eid] = 0;
  }
}

/** Gives everyone a new collider, where they stand. */
export function reshape({ world, player, crowd }: Scene, body: Body): void {
  const { Collider } = world.characters;
  for (const [field, value] of Object.entries(toCollider(body))) {
    for (const eid of [player, ...crowd]) Collider[field as keyof Body][eid] = value;
  }
}
