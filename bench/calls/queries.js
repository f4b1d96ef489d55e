// Ray, sphere and box queries. Each result is `{ microseconds, found }`: per query, and how many found something.
import { createWorld } from 'bitecs';
import { createDraw, timeWarm } from '../numbers.js';
import {
  createCastHit,
  createLevel,
  createOverlaps,
  overlapBox,
  overlapSphere,
  raycast,
  sphereCast,
  withCharacters,
} from '../product.js';
import { settle } from './world.js';

const QUERIES = 5000;

/** Shots of up to 50 m from where the characters' eyes start, all round, and from 30° down to 10° up. */
function createRays({ bodies }) {
  const between = createDraw(4);
  return Array.from({ length: QUERIES }, (_, index) => {
    const { x, y, z } = bodies[index % bodies.length];
    const [yaw, pitch] = [between(0, 2 * Math.PI), between(-Math.PI / 6, Math.PI / 18)];
    const direction = { x: Math.cos(pitch) * Math.cos(yaw), y: Math.sin(pitch), z: Math.cos(pitch) * Math.sin(yaw) };
    return { origin: { x, y: y + 1.5, z }, direction, maxDistance: 50 };
  });
}

function timeQueries(queries, ask, seconds) {
  let found = 0;
  const milliseconds = timeWarm(() => {
    found = 0;
    for (const query of queries) if (ask(query)) found++;
  }, seconds);
  return { microseconds: (1000 * milliseconds) / queries.length, found };
}

function createRaycaster(mesh) {
  const world = withCharacters(createWorld(), { level: createLevel(mesh) });
  const hit = createCastHit();
  return (ray) => raycast(world, ray, hit);
}

export async function castAtLevel({ peer, work }) {
  const create = peer === 'surefoot' ? createRaycaster : (await import(`../peers/${peer}.js`)).createRaycaster;
  return timeQueries(createRays(work), create(work.mesh), 1);
}

/** Each query, the maker of its result, and what it asks for, given a ray. */
const KINDS = {
  raycast: [raycast, createCastHit, (ray) => ray],
  sphereCast: [
    sphereCast,
    createCastHit,
    ({ origin, direction }) => ({ origin, direction, radius: 0.25, maxDistance: 5 }),
  ],
  overlapSphere: [overlapSphere, createOverlaps, ({ origin: { x, y, z } }) => ({ x, y, z, radius: 3 })],
  overlapBox: [
    overlapBox,
    createOverlaps,
    ({ origin: { x, y, z } }) => ({ x, y, z, width: 4, height: 2, depth: 4, yaw: 0.5 }),
  ],
};

/** The query of that name, on a level with a crowd. */
export function askAmongCrowd({ name, work }) {
  const [ask, createResult, toQuery] = KINDS[name];
  const { world } = settle(work).crowd;
  const result = createResult();
  return timeQueries(createRays(work).map(toQuery), (query) => ask(world, query, result), 0.3);
}
