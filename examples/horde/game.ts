// Adds surefoot to the game's world, and puts its systems among the game's own.
import { addComponent, addComponents, addEntity, pipe, query } from 'bitecs';
import {
  addCharacter,
  addImpulse,
  addMotor,
  box,
  type CharacterWorld,
  characterSystems,
  createLevel,
  createOverlaps,
  heightfield,
  merge,
  overlapSphere,
  spawnCrowd,
  withCharacters,
} from 'surefoot';
import {
  CAPACITY,
  Chaser,
  createHordeWorld,
  deathSystem,
  ghostSystem,
  Health,
  type HordeWorld,
  Position,
  TICK,
} from './world.js';

const CHASERS = 5000;
/** `spawnCrowd` looks at everyone who is there already, so the dead are replaced in waves of at least this many. */
const WAVE = 25;
const CHASER_LAYER = 2;
export const FULL_HEALTH = 100;
/** Metres. */
export const SIDE = 120;
export const BLAST_RADIUS = 7;
const SPAWN_DISTANCE = 12;
/** Seconds. */
const BLAST_PERIOD = 0.7;

/** Blocks on the ground, in metres: four walls, and the pillars. */
export const BLOCKS = [
  ...[-SIDE / 2, SIDE / 2].flatMap((edge) => [
    { x: edge, z: 0, width: 1, depth: SIDE + 1 },
    { x: 0, z: edge, width: SIDE + 1, depth: 1 },
  ]),
  ...[-45, -27, -9, 9, 27, 45].flatMap((x, _, places) => places.map((z) => ({ x, z, width: 4, depth: 4 }))),
];

type World = CharacterWorld<HordeWorld>;

export function createGame() {
  const floor = heightfield({ width: SIDE, depth: SIDE });
  const level = createLevel(merge([floor, ...BLOCKS.map((block) => box({ ...block, height: 6 }))]));
  // The controller adopts the game's own Position: there is nothing to copy back and forth.
  const world = withCharacters(createHordeWorld(), { level, Position, capacity: CAPACITY, dt: TICK });
  const { Motor, contacts } = world.characters;

  // Being stronger, the player shoves a way through the horde.
  const player = addCharacter(world, addEntity(world), { x: 0, y: 0, z: 0, radius: 0.5, strength: 1 });
  addMotor(world, player, { speed: 7, acceleration: 60 });
  addComponent(world, player, Health);
  Health.points[player] = FULL_HEALTH;

  function spawnSystem(world: World): World {
    const count = CHASERS - query(world, [Chaser]).length;
    if (count < WAVE) return world;
    const wave = spawnCrowd(world, {
      count,
      seed: world.slain,
      layer: CHASER_LAYER,
      radius: [0.25, 0.4],
      motor: { speed: [1.5, 3] },
      bounds: { max: { y: 0 } },
      where: ({ x, z }) => Math.hypot(x - Position.x[player], z - Position.z[player]) > SPAWN_DISTANCE,
    });
    for (const eid of wave) {
      addComponents(world, eid, [Chaser, Health]);
      Health.points[eid] = 1;
    }
    return world;
  }

  /** A motor cuts its input to length 1. Unlike `chase`, which stops at its target, this keeps pressing on. */
  function moveSystem(world: World): World {
    Motor.moveX[player] = world.input.x;
    Motor.moveZ[player] = world.input.z;
    for (const eid of query(world, [Chaser])) {
      Motor.moveX[eid] = Position.x[player] - Position.x[eid];
      Motor.moveZ[eid] = Position.z[player] - Position.z[eid];
    }
    return world;
  }

  const caught = createOverlaps();

  /** Kills the nearest, and wounds and knocks back the rest. */
  function blastSystem(world: World): World {
    world.sinceBlast += TICK;
    if (!world.input.blast || world.sinceBlast < BLAST_PERIOD) return world;
    world.sinceBlast = 0;
    const [x, z] = [Position.x[player], Position.z[player]];
    overlapSphere(world, { x, y: 1, z, radius: BLAST_RADIUS, mask: CHASER_LAYER }, caught);
    for (const eid of caught.entities.subarray(0, caught.count)) {
      const [awayX, awayZ] = [Position.x[eid] - x, Position.z[eid] - z];
      const distance = Math.hypot(awayX, awayZ);
      addImpulse(world, eid, (16 * awayX) / distance, 0, (16 * awayZ) / distance);
      Health.points[eid] -= 4 / distance;
    }
    return world;
  }

  /** A chaser that bumps into the player bites, and is hurt in turn. The dead player starts again where it fell. */
  function biteSystem(world: World): World {
    for (let row = 0; row < contacts.count; row++) {
      if (contacts.entity[row] !== player || contacts.other[row] === 0) continue;
      Health.points[player] -= 3 * TICK;
      Health.points[contacts.other[row]] -= 2 * TICK;
    }
    if (Health.points[player] <= 0) {
      Health.points[player] = FULL_HEALTH;
      world.slain = 0;
    }
    return world;
  }

  const tick = pipe(spawnSystem, moveSystem, blastSystem, ...characterSystems, biteSystem, deathSystem, ghostSystem);
  return { world, player, tick };
}
