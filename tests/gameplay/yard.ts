// A small world with some of everything, and seeded input for it.
import { addEntity, createWorld, query } from 'bitecs';
import { createRandom } from '../../levels/random.js';
import * as surefoot from '../../src/index.js';
import { block, floor, pen, stairsToPlateau } from '../support/shapes.js';

const { addCharacter, addMotor, addSolid, addTrigger, box, createLevel, merge, Mode } = surefoot;

const level = createLevel(
  merge([
    floor(),
    pen(9),
    block({ x: [-3, -2], y: [0, 0.3], z: [-4, 4] }),
    stairsToPlateau(6, { steps: 4, rise: 0.2, run: 0.3 }),
  ]),
);
export const deck = createLevel(box({ width: 3, height: 0.25, depth: 2 }));

export const createFlatWorld = (options = {}) =>
  surefoot.withCharacters(createWorld(), { level: createLevel(floor()), capacity: 2048, ...options });
export const spawn = (world, options = {}, eid = addEntity(world)) =>
  addCharacter(world, eid, { x: 0, y: 0, z: 0, ...options });
export const between = (random, low, high) => low + (high - low) * random();

/** The last tick's events, as [character, trigger, 'enter' or 'exit']. */
export function readEvents(world) {
  const { count, entity, trigger, entered } = surefoot.triggerEvents(world);
  return Array.from({ length: count }, (_, row) => [entity[row], trigger[row], entered[row] ? 'enter' : 'exit']);
}

export function createYard(options = {}) {
  const world = createFlatWorld({ level, capacity: 128, ...options });
  const solids = [0, 1, 2].map((index) => addSolid(world, addEntity(world), { shape: deck, x: 4 * index - 5, z: 3 }));
  const triggers = [
    addTrigger(world, addEntity(world), { x: -3, y: 1, radius: 2.5 }),
    addTrigger(world, addEntity(world), { x: 1, y: 1, width: 2, height: 3, depth: 9, yaw: 0.4 }),
    addTrigger(world, solids[1], { radius: 2 }),
  ];
  const walkers = Array.from({ length: 24 }, (_, index) =>
    addMotor(
      world,
      spawn(world, { x: 2 * (index % 6) - 6, y: 0.5, z: 2 * Math.floor(index / 6) - 3, strength: index % 3 }),
    ),
  );
  const scripted = spawn(world, { z: -7, mode: Mode.Scripted });
  surefoot.steerAlong(
    world,
    walkers[0],
    [
      { x: 4, y: 0, z: -5 },
      { x: -6, y: 0, z: -5 },
    ],
    { loop: true },
  );
  surefoot.chase(world, walkers[1], walkers[20]);
  surefoot.wander(world, walkers[2]);
  return { world, solids, triggers, walkers, scripted };
}

/** Runs seeded ticks. Returns what each showed, with every number in full. */
export function play({ world, solids, triggers, walkers, scripted }, ticks, seed, afterTick?) {
  const { Position, Velocity, Motor, Solid, Ground, contacts } = world.characters;
  const random = createRandom(seed);
  return Array.from({ length: ticks }, () => {
    for (const eid of walkers.slice(3)) {
      if (random() < 0.1) [Motor.moveX[eid], Motor.moveZ[eid]] = [between(random, -1, 1), between(random, -1, 1)];
      if (random() < 0.02) Motor.jump[eid] = 1;
      if (random() < 0.01) surefoot.trySetHeight(world, eid, random() < 0.5 ? 1 : 1.8);
    }
    Position.z[solids[0]] += between(random, -0.06, 0.04);
    Solid.yaw[solids[1]] += 0.03;
    Position.y[solids[2]] += between(random, -0.02, 0.03);
    Position.x[triggers[0]] += between(random, -0.2, 0.2);
    Position.x[scripted] = between(random, -5, 5);
    surefoot.stepCharacters(world);
    const fields = [
      Position.x,
      Position.y,
      Position.z,
      Velocity.x,
      Velocity.y,
      Velocity.z,
      Ground.state,
      Ground.entity,
    ];
    const shown = [walkers.map((eid) => fields.map((field) => field[eid])), readEvents(world), contacts.count];
    afterTick?.();
    return JSON.stringify(shown);
  });
}

export const componentsOf = ({ characters }) => Object.entries(characters).filter(([name]) => /^[A-Z]/.test(name));

/** Every field of every member of every component, read without `saveCharacters`. */
export const readState = (world) =>
  componentsOf(world).map(([name, component]) => [
    name,
    [...query(world, [component])]
      .sort((a, b) => a - b)
      .map((eid) => [eid, ...Object.values(component).map((field) => field[eid])]),
  ]);
