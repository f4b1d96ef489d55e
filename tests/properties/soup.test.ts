// Guarantees 1 and 2 on geometry that nobody designed. SOUP_RUNS=2000 tries more seeds than the usual few.
import { expect, test } from 'vitest';
import { box, merge } from '../../levels/builder.js';
import { createRandom } from '../../levels/random.js';
import { createJudge, overlapOf } from '../support/judge.js';
import { MM } from '../support/matchers.js';
import { chute, floor } from '../support/shapes.js';
import { createStage } from '../support/stage.js';

const SEEDS = Array.from({ length: Number(process.env.SOUP_RUNS ?? 12) }, (_, k) => k + 1);
const TICKS = 120;
/** The side of a cubic cell, in metres. */
const CELL = 7;

function createDice(seed) {
  const random = createRandom(seed);
  const between = (low, high) => low + (high - low) * random();
  return {
    between,
    chance: (share) => random() < share,
    /** Every order of magnitude is as likely as the next. */
    magnitude: (low, high) => low * (high / low) ** random(),
    frame: () => ({ x: between(-1e4, 1e4), y: between(-100, 100), z: between(-1e4, 1e4), yaw: between(0, 7) }),
  };
}

/** From pebbles to sheets that cut the whole cell. Some are slivers, and some exactly level or upright. */
function randomTriangle(dice, centreX) {
  const reach = dice.magnitude(0.05, CELL);
  const centre = [
    centreX + dice.between(-0.5, 0.5) * CELL,
    dice.between(0, 0.7) * CELL,
    dice.between(-0.5, 0.5) * CELL,
  ];
  const flatAxis = dice.chance(0.3) ? Math.floor(dice.between(0, 3)) : -1;
  const near = (point, spread) =>
    point.map((value, axis) => (axis === flatAxis ? value : value + dice.between(-spread, spread)));
  const [a, b] = [near(centre, reach), near(centre, reach)];
  return { positions: [...a, ...b, ...(dice.chance(0.15) ? near(b, 1e-3) : near(centre, reach))] };
}

function randomBody(dice, centreX) {
  const radius = dice.magnitude(0.1, 0.7);
  const height = radius * dice.between(2.5, 7);
  const spread = CELL / 2 - radius;
  return {
    x: centreX + dice.between(-spread, spread),
    y: dice.between(0, CELL - height),
    z: dice.between(-spread, spread),
    radius,
    height,
    stepHeight: dice.between(0.1, 1) * Math.min(height - 2 * radius, 1.5 * radius),
    maxSlope: dice.between(0.3, 1.3),
    strength: Math.floor(dice.between(0, 3)),
  };
}

/** Two closed cells with a wall in common, each with its own soup and as many inmates as find a clear spot. */
function openCells(dice, options) {
  const centres = [-CELL / 2, CELL / 2];
  const scenery = centres.flatMap((x) => [
    box({ x, width: CELL, height: CELL, depth: CELL }),
    ...Array.from({ length: Math.floor(dice.between(5, 50)) }, () => randomTriangle(dice, x)),
  ]);
  const judge = createJudge(merge(scenery));
  const stage = createStage(scenery, { frame: dice.frame(), ...options });
  for (let attempt = 0; attempt < 60; attempt++) {
    const cellX = centres[attempt % 2];
    const body = randomBody(dice, cellX);
    const clear =
      judge.depth({ ...body, stepHeight: 0 }) === 0 && stage.actors.every((other) => overlapOf(body, other) < 0);
    if (clear) stage.spawn(body).cellX = cellX;
  }
  return stage;
}

function stir(dice, actor, topSpeed) {
  const [speed, heading] = [dice.magnitude(0.3, topSpeed), dice.between(0, 2 * Math.PI)];
  if (dice.chance(0.2)) actor.walk(speed * Math.cos(heading), speed * Math.sin(heading));
  if (dice.chance(0.04)) actor.launch(dice.magnitude(1, topSpeed) * (dice.chance(0.7) ? 1 : -1));
}

/** Whether the whole character, soles to crown, was in its cell after every tick. */
const stayedInside = ({ trail, cellX, height }) =>
  trail.every(
    ({ x, y, z }) => Math.max(Math.abs(x - cellX), Math.abs(z)) < CELL / 2 && y > -MM && y + height < CELL + MM,
  );

// The stage itself fails a tick that ends with anyone inside a triangle or another character.
test.each(SEEDS)('at up to 600 m/s and any tick rate, nobody overlaps or leaves a closed cell (seed %d)', (seed) => {
  const dice = createDice(seed);
  const stage = openCells(dice, { rate: dice.magnitude(2, 500), checkPaths: false });
  stage.run(TICKS, () => {
    for (const actor of stage.actors) stir(dice, actor, 600);
  });
  expect(stage.actors.length).toBeGreaterThan(5);
  expect(stage.actors.filter((actor) => !stayedInside(actor)).map(({ eid }) => eid)).toEqual([]);
  expect(Math.max(...stage.actors.map((actor) => actor.most('moved')))).toBeGreaterThan(0.1);
});

test.each(SEEDS)('at a run, no path leads through a triangle (seed %d)', (seed) => {
  const dice = createDice(-seed);
  const stage = openCells(dice, { rate: dice.magnitude(60, 240) });
  stage.run(TICKS, () => {
    for (const actor of stage.actors) stir(dice, actor, 6);
  });
  expect(stage.actors.length).toBeGreaterThan(5);
  expect(stage.actors.every(stayedInside)).toBe(true);
});

test.each(SEEDS)('in a tunnel too tight to pass in, no speed changes the order (seed %d)', (seed) => {
  const dice = createDice(seed);
  const tunnel = [chute([-15, 15]), floor({ y: 2.2 }), box({ width: 30, height: 3, depth: 3 })];
  const stage = createStage(tunnel, { rate: dice.magnitude(2, 500), frame: dice.frame() });
  const file = Array.from({ length: 12 }, (_, k) =>
    stage.spawn({ x: 2 * k - 11, radius: dice.between(0.24, 0.3), height: dice.between(1.5, 2), strength: k % 3 }),
  );
  stage.run(TICKS, () => {
    for (const actor of file) stir(dice, actor, 600);
  });
  for (let k = 1; k < file.length; k++) {
    expect(file[k].trail.filter(({ x }, tick) => x <= file[k - 1].trail[tick].x)).toEqual([]);
  }
});
