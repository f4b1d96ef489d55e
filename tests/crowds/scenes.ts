// Crowd scenes in which simple avoidance jams, and the drivers that play them.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { merge } from '../../levels/builder.js';
import { createRandom } from '../../levels/random.js';
import { createBuilding } from '../../levels/samples/index.js';
import {
  addCharacter,
  addMotor,
  createLevel,
  spawnCrowd,
  steerAlong,
  stepCharacters,
  withCharacters,
} from '../../src/index.js';
import { canReach, createNavMesh, navigateTo, setNavMesh } from '../../src/navigation/index.js';
import { deepestOverlap } from '../support/judge.js';
import { block, floor, screen } from '../support/shapes.js';

export const point = (x, z, y = 0) => ({ x, y, z });

export const createYard = (scenery = [floor()], options = {}) =>
  withCharacters(createWorld(), { level: createLevel(merge(scenery)), capacity: 2048, ...options });

export function addWalker(world, place, { speed = 1.5, ...collider } = {}) {
  return addMotor(world, addCharacter(world, addEntity(world), { ...place, ...collider }), { speed });
}

export const placeOf = ({ characters: { Position } }, eid) => point(Position.x[eid], Position.z[eid], Position.y[eid]);
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export function run(world, seconds, afterTick?) {
  for (let tick = 1; tick <= Math.round(seconds / world.characters.dt); tick++) {
    stepCharacters(world);
    afterTick?.(tick);
  }
}

const ranks = (count, files, x, z) =>
  Array.from({ length: count }, (_, index) => point(x + 0.9 * Math.floor(index / files), z + 0.9 * (index % files)));

export const SCENES = {
  circle: {
    limit: 60,
    scenery: [floor()],
    cast: Array.from({ length: 100 }, (_, index) => {
      const start = point(15 * Math.cos((index * Math.PI) / 50), 15 * Math.sin((index * Math.PI) / 50));
      const goal = point(-start.x, -start.z);
      return { start, path: [goal], isThrough: (x, z) => Math.hypot(x - goal.x, z - goal.z) < 0.7 };
    }),
  },
  corridor: {
    limit: 60,
    scenery: [floor(), screen([-70, -3], [70, -3]), screen([-70, 3], [70, 3])],
    cast: [1, -1].flatMap((way) =>
      ranks(60, 6, -4 - 16 * way, -2.25).map((start) => ({
        start,
        path: [point(60 * way, start.z)],
        isThrough: (x) => x * way > 12,
      })),
    ),
  },
  door: {
    limit: 110,
    scenery: [
      floor(),
      block({ x: [-0.1, 0.1], y: [0, 3], z: [0.6, 30] }),
      block({ x: [-0.1, 0.1], y: [0, 3], z: [-30, -0.6] }),
    ],
    cast: ranks(150, 15, -11, -6.3).map((start) => ({
      start,
      path: [point(0, 0), point(2, 0), point(40, 3 * start.z)],
      isThrough: (x) => x > 1,
    })),
  },
};

/** Metres in one tick. A walker that moves less is standing, and has no direction to reverse. */
const LEAST_STEP = 1e-4;

/** Plays a scene from a perturbed start until all are through, or for its time limit. */
export function play({ scenery, cast, limit }, { seed, isMixed = false, afterTick = undefined }) {
  const random = createRandom(seed);
  const between = (least, most) => least + (most - least) * random();
  const world = createYard(scenery, { capacity: 256 });
  const { Position, PreviousPosition } = world.characters;
  const walkers = cast.map(({ start, path, isThrough }) => {
    const radius = isMixed ? between(0.2, 0.38) : 0.3;
    const body = { radius, height: 6 * radius };
    const place = point(start.x + between(-0.06, 0.06), start.z + between(-0.06, 0.06));
    const eid = addWalker(world, place, { ...body, speed: isMixed ? between(1.1, 2.2) : 1.5 });
    steerAlong(world, eid, path);
    return { eid, body, isThrough, stepX: 0, stepZ: 0 };
  });
  const result = { seconds: 0, overlap: 0, reversals: 0, left: 0 };
  let waiting = walkers;
  let walkerTicks = 0;
  for (let tick = 1; tick <= 60 * limit && waiting.length > 0; tick++) {
    stepCharacters(world);
    afterTick?.(world, tick);
    for (const walker of waiting) {
      const stepX = Position.x[walker.eid] - PreviousPosition.x[walker.eid];
      const stepZ = Position.z[walker.eid] - PreviousPosition.z[walker.eid];
      if (stepX * stepX + stepZ * stepZ < LEAST_STEP ** 2) continue;
      if (stepX * walker.stepX + stepZ * walker.stepZ < 0) result.reversals++;
      walker.stepX = stepX;
      walker.stepZ = stepZ;
    }
    walkerTicks += waiting.length;
    waiting = waiting.filter(({ eid, isThrough }) => !isThrough(Position.x[eid], Position.z[eid]));
    result.seconds = tick / 60;
    if (tick % 300 > 0) continue;
    const bodies = walkers.map(({ eid, body }) => ({ ...body, ...placeOf(world, eid) }));
    result.overlap = Math.max(result.overlap, deepestOverlap(bodies));
  }
  return { ...result, left: waiting.length, reversals: result.reversals / walkerTicks };
}

/** Sends a crowd from the garden and two storeys of rooms to the roof. It is too small for all, so each leaves there. */
export function climbToRoof(count, limit) {
  const roof = point(6, 0, 0.15 + 2 * 3.24);
  const world = createYard([createBuilding({ storeys: 2 }).mesh]);
  const navMesh = createNavMesh(world.characters.level);
  setNavMesh(world, navMesh);
  const where = (place) => canReach(navMesh, place, roof);
  const crowd = new Set(spawnCrowd(world, { count, bounds: { max: { y: 4 } }, where }));
  for (const eid of crowd) navigateTo(world, eid, roof);
  for (let seconds = 0; seconds < limit && crowd.size > 0; seconds += 0.1) {
    run(world, 0.1);
    for (const eid of crowd) if (distance(placeOf(world, eid), roof) < 2 && crowd.delete(eid)) removeEntity(world, eid);
  }
  return {
    left: [...crowd].map((eid) => placeOf(world, eid)),
    plans: world.characters.internal.walkers.guide.plans.size,
  };
}
