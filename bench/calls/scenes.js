// Measurements of surefoot alone, on flat ground, in scenes that stress one system. Times are in milliseconds.
import { addEntity, removeEntity } from 'bitecs';
import { field } from '../crowd/levels.js';
import { startRun } from '../crowd/measure.js';
import { createWork } from '../crowd/work.js';
import { createDraw, time, timeWarm } from '../numbers.js';
import * as adapter from '../peers/surefoot.js';
import * as surefoot from '../product.js';

/** Square metres of deck for each rider. */
const DECK_EACH = 5;

/** The whole level is one solid, which goes 3 m/s and turns so that its rim goes about 2 m/s more. */
export function tickOnDeck(count) {
  const size = Math.round(Math.sqrt(DECK_EACH * count));
  const { work } = createWork(field(size), { count });
  const run = startRun(adapter, surefoot.createLevel({ positions: [] }), work);
  const { world } = run.crowd;
  const { Position, Solid } = world.characters;
  const deck = surefoot.addSolid(world, addEntity(world), { shape: surefoot.createLevel(work.mesh) });
  return timeWarm(() => {
    Position.x[deck] += 3 * work.dt;
    Solid.yaw[deck] += (4 / size) * work.dt;
    run.advance();
  }, 1);
}

export function tickAmongTriggers(count) {
  const { work } = createWork(field(128), { count: 1 });
  const run = startRun(adapter, surefoot.createLevel(work.mesh), work);
  const { world } = run.crowd;
  const between = createDraw(1);
  const places = Array.from({ length: count }, () => ({ x: between(-64, 64), y: 1, z: between(-64, 64) }));
  const addCoin = (place) => surefoot.addTrigger(world, addEntity(world), { ...place, radius: 0.3 });
  const coins = places.map(addCoin);
  const still = timeWarm(run.advance);
  let ticks = 0;
  const replaced = timeWarm(() => {
    const index = (ticks >> 1) % count;
    if (ticks++ % 2 === 0) removeEntity(world, coins[index]);
    else coins[index] = addCoin(places[index]);
    run.advance();
  });
  return { still, replaced };
}

/** Of the first second. The heap is spawned twice, and only the second is timed, when the code is warm. */
export function longestTickInHeap(count) {
  const { work } = createWork(field(128), { count: 1 });
  const { world } = startRun(adapter, surefoot.createLevel(work.mesh), work).crowd;
  const [, longest] = [0, 1].map(() => {
    const ids = Array.from({ length: count }, () =>
      surefoot.addCharacter(world, addEntity(world), { x: 0, y: 0, z: 0 }),
    );
    const times = Array.from({ length: 60 }, () => time(() => surefoot.stepCharacters(world)));
    for (const eid of ids) removeEntity(world, eid);
    return Math.max(...times);
  });
  return longest;
}
