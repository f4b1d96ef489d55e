// Measurements of surefoot alone, on a world with a crowd. Times are in milliseconds unless named otherwise.
import { addComponents, addEntity, createWorld, getEntityComponents, query } from 'bitecs';
import { startRun, warmUp } from '../crowd/measure.js';
import { median, quantile, time, timeWarm } from '../numbers.js';
import * as adapter from '../peers/surefoot.js';
import * as surefoot from '../product.js';
import { watchGarbage, weigh } from './memory.js';

const SETTLING_TICKS = 60;

/** A warm run whose walkers have landed and spread. */
export function settle(work, level = adapter.buildLevel(work.mesh)) {
  warmUp(adapter, level, work, 1);
  const run = startRun(adapter, level, work);
  for (let tick = 0; tick < SETTLING_TICKS; tick++) run.advance();
  return run;
}

function timeTick(run, beforeTick = () => {}) {
  const times = Array.from({ length: 60 }, () => {
    run.decide();
    return time(() => {
      beforeTick();
      run.tick();
    });
  });
  return median(times);
}

/** A tick among crates at those `places`. The first few, `moving`, slide to and fro, and turn. */
export function tickAmongSolids({ work, places, moving }) {
  const level = adapter.buildLevel(work.mesh);
  warmUp(adapter, level, work, 1);
  const run = startRun(adapter, level, work);
  const { world } = run.crowd;
  const { Position, Solid } = world.characters;
  const shape = surefoot.createLevel(surefoot.box({ y: -0.5, width: 2, height: 1.5, depth: 2 }));
  const ids = places.map(({ x, y, z }) => surefoot.addSolid(world, addEntity(world), { shape, x, y, z }));
  let seconds = 0;
  function moveSolids() {
    seconds += work.dt;
    for (let index = 0; index < moving; index++) {
      Position.x[ids[index]] = places[index].x + 2 * Math.sin(seconds);
      Solid.yaw[ids[index]] = seconds / 2;
    }
  }
  // The first round lets the walkers land, and warms up the code for solids.
  timeTick(run, moveSolids);
  return timeTick(run, moveSolids);
}

/** Splits a mesh into square chunks of `size` metres, by each triangle's first corner. */
function splitMesh({ positions, indices }, size) {
  const chunks = new Map();
  for (let at = 0; at < indices.length; at += 3) {
    const key = [0, 2].map((axis) => Math.floor(positions[3 * indices[at] + axis] / size)).join();
    if (!chunks.has(key)) chunks.set(key, []);
    for (const vertex of indices.subarray(at, at + 3))
      chunks.get(key).push(...positions.subarray(3 * vertex, 3 * vertex + 3));
  }
  return Array.from(chunks.values(), (corners) => ({ positions: corners }));
}

/** A tick on a level that is the base, or with `chunkSize` is all solids, as a streamed world is. */
export function tickOnChunks({ work, chunkSize }) {
  const run = startRun(adapter, surefoot.createLevel(chunkSize ? { positions: [] } : work.mesh), work);
  const { world } = run.crowd;
  for (const mesh of chunkSize ? splitMesh(work.mesh, chunkSize) : [])
    surefoot.addSolid(world, addEntity(world), { shape: surefoot.createLevel(mesh) });
  for (let tick = 0; tick < 10 * SETTLING_TICKS; tick++) run.advance();
  return timeTick(run);
}

/** Everyone crouches and stands up again. */
export function crouchAndStand(work) {
  const { world, ids } = settle(work).crowd;
  return timeWarm(() => {
    for (const height of [1.2, 1.8]) for (const eid of ids) surefoot.trySetHeight(world, eid, height);
  });
}

export function stepOne(work) {
  const run = settle(work);
  const { world, ids } = run.crowd;
  const tick = timeTick(run);
  const { Velocity } = world.characters;
  const options = { only: [ids[0]] };
  let steps = 0;
  const one = timeWarm(() => {
    // It walks in a circle, a lap every four seconds.
    const heading = (steps++ * work.dt * Math.PI) / 2;
    Velocity.x[ids[0]] = work.speed * Math.cos(heading);
    Velocity.z[ids[0]] = work.speed * Math.sin(heading);
    surefoot.stepCharacters(world, work.dt, options);
  });
  return { tick, one };
}

export function saveAndRestore(work) {
  const run = settle(work);
  const { world } = run.crowd;
  const tick = timeTick(run);
  const saved = surefoot.saveCharacters(world);
  const save = timeWarm(() => surefoot.saveCharacters(world));
  // Each restore takes back a tick, as in a game.
  const restores = Array.from({ length: 500 }, () => {
    run.tick();
    return time(() => surefoot.restoreCharacters(world, saved));
  });
  return { tick, save, restore: median(restores), bytes: saved.length };
}

/** `spawnCrowd`, and what bitECS takes to make as many entities with the same components. */
export function spawn(work) {
  const level = adapter.buildLevel(work.mesh);
  const tick = timeTick(settle(work, level));
  const newWorld = () => surefoot.withCharacters(createWorld(), { level });
  const rounds = Array.from({ length: 7 }, () => {
    const [world, bare] = [newWorld(), newWorld()];
    const spawning = time(() => surefoot.spawnCrowd(world, { count: work.count }));
    const used = getEntityComponents(world, query(world, [world.characters.Collider])[0]);
    const names = Object.keys(world.characters).filter((name) => used.includes(world.characters[name]));
    const components = names.map((name) => bare.characters[name]);
    const bitecs = time(() => {
      for (let index = 0; index < work.count; index++) addComponents(bare, addEntity(bare), components);
    });
    return { spawning, bitecs };
  });
  const medianOf = (name) => median(rounds.map((round) => round[name]));
  return { tick, spawning: medianOf('spawning'), bitecs: medianOf('bitecs') };
}

/** Garbage and tick times over that many ticks, beside the garbage of one bitECS query a tick. */
export function steadyRun({ work, ticks }) {
  const run = settle(work);
  for (let tick = 0; tick < 4 * SETTLING_TICKS; tick++) run.advance();
  const { times, ...ours } = watchGarbage(ticks, run.advance);
  const { world } = run.crowd;
  const terms = [world.characters.Collider];
  const { collections, garbage } = watchGarbage(ticks, () => query(world, terms));
  return { ...ours, median: median(times), slow: quantile(times, 0.99), bitecs: { collections, garbage } };
}

/** Bytes that a world holds, beside its level, when it is filled to its capacity and has run, and bitECS's part. */
export function weighWorld(work) {
  const level = adapter.buildLevel(work.mesh);
  // The warm-up's world is kept to the end, since its release during the weighing would count against the large one.
  const small = warmUp(adapter, level, { ...work, count: 100, capacity: 101 }, 0.5);
  const { bytes, made } = weigh(() => {
    const run = startRun(adapter, level, { ...work, capacity: work.count + 1 });
    for (let tick = 0; tick < SETTLING_TICKS; tick++) run.advance();
    return run.crowd.world;
  });
  const components = getEntityComponents(made, made.characters.active[0]);
  const bare = weigh(() => {
    const world = createWorld();
    for (let index = 0; index < work.count; index++) addComponents(world, addEntity(world), components);
    return world;
  });
  small.advance();
  return { bytes, bitecs: bare.bytes };
}
