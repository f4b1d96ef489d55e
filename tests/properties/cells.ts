// Seeded dice, and closed cells full of random triangles and characters.
import { box, merge } from '../../levels/builder.js';
import { createRandom } from '../../levels/random.js';
import { createJudge, overlapOf } from '../support/judge.js';
import { MM } from '../support/matchers.js';
import { createStage } from '../support/stage.js';

/** SOUP_RUNS=2000 tries more seeds than the usual few. */
export const SEEDS = Array.from({ length: Number(process.env.SOUP_RUNS ?? 12) }, (_, k) => k + 1);
/** The side of a cubic cell, in metres. */
export const CELL = 7;

export function createDice(seed) {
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
export function randomTriangle(dice, centreX) {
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
export function openCells(dice, options) {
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

export function stir(dice, actor, topSpeed) {
  const [speed, heading] = [dice.magnitude(0.3, topSpeed), dice.between(0, 2 * Math.PI)];
  if (dice.chance(0.2)) actor.walk(speed * Math.cos(heading), speed * Math.sin(heading));
  if (dice.chance(0.04)) actor.launch(dice.magnitude(1, topSpeed) * (dice.chance(0.7) ? 1 : -1));
}

/** Whether the whole character, soles to crown, was in its cell after every tick. */
export const stayedInside = ({ trail, cellX, height }) =>
  trail.every(
    ({ x, y, z }) => Math.max(Math.abs(x - cellX), Math.abs(z)) < CELL / 2 && y > -MM && y + height < CELL + MM,
  );
