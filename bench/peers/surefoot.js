import { addEntity, createWorld, removeEntity } from 'bitecs';
import { addCharacter, addMotor, createLevel, steerTo, stepCharacters, withCharacters } from '../product.js';
import { GRAVITY, MAX_SLOPE, STEP_HEIGHT } from './index.js';

/** A steered walker's goal is this many seconds ahead, so it never arrives. */
const GOAL_AHEAD = 10;

export const buildLevel = createLevel;

/** A game's own `Position` and `Velocity`. `kind` names the class of their arrays. */
function createOwnComponents(kind, capacity) {
  const createField = () => (kind === 'Array' ? [] : new globalThis[kind](capacity));
  const createVectors = () => ({ x: createField(), y: createField(), z: createField() });
  return { Position: createVectors(), Velocity: createVectors() };
}

export function createCrowd(level, work) {
  const { count, speed, steers, adopts, strengths = 1, capacity = Math.max(32_768, count + 1) } = work;
  const own = adopts && createOwnComponents(adopts, capacity);
  const world = withCharacters(createWorld(), { level, capacity, gravity: GRAVITY, ...own });
  const { Position, Velocity } = world.characters;
  const ids = new Uint32Array(count);
  const ordered = new Float64Array(steers ? 2 * count : 0);

  function writeVelocities(velocities) {
    for (let slot = 0; slot < count; slot++) {
      Velocity.x[ids[slot]] = velocities[2 * slot];
      Velocity.z[ids[slot]] = velocities[2 * slot + 1];
    }
  }

  function giveGoals(velocities) {
    for (let slot = 0; slot < count; slot++) {
      if (ordered[2 * slot] === velocities[2 * slot]) continue;
      ordered[2 * slot] = velocities[2 * slot];
      const eid = ids[slot];
      const x = Position.x[eid] + GOAL_AHEAD * velocities[2 * slot];
      const z = Position.z[eid] + GOAL_AHEAD * velocities[2 * slot + 1];
      steerTo(world, eid, { x, y: Position.y[eid], z });
    }
  }

  return {
    world,
    ids,
    add(slot, { x, y, z, radius, height }) {
      const options = {
        x,
        y,
        z,
        radius,
        height,
        stepHeight: STEP_HEIGHT,
        maxSlope: MAX_SLOPE,
        strength: slot % strengths,
      };
      ids[slot] = addCharacter(world, addEntity(world), options);
      if (steers) addMotor(world, ids[slot], { speed });
    },
    remove: (slot) => removeEntity(world, ids[slot]),
    step(velocities, dt) {
      if (steers) giveGoals(velocities);
      else writeVelocities(velocities);
      stepCharacters(world, dt);
    },
    read(soles) {
      for (let slot = 0; slot < count; slot++) {
        soles[3 * slot] = Position.x[ids[slot]];
        soles[3 * slot + 1] = Position.y[ids[slot]];
        soles[3 * slot + 2] = Position.z[ids[slot]];
      }
    },
  };
}
