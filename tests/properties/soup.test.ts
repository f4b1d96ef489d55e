// Guarantees 1 and 2 on geometry that nobody designed.
import { expect, test } from 'vitest';
import { box } from '../../levels/builder.js';
import { chute, floor } from '../support/shapes.js';
import { createStage } from '../support/stage.js';
import { createDice, openCells, SEEDS, stayedInside, stir } from './cells.js';

const TICKS = 120;

// The stage itself fails a tick that ends with anyone inside a triangle or another character.
// The extra seeds have a level face just above a knee.
test.each([...SEEDS, 55, 109])(
  'at up to 600 m/s and any tick rate, nobody overlaps or leaves a closed cell (seed %d)',
  (seed) => {
    const dice = createDice(seed);
    const stage = openCells(dice, { rate: dice.magnitude(2, 500), checkPaths: false });
    stage.run(TICKS, () => {
      for (const actor of stage.actors) stir(dice, actor, 600);
    });
    expect(stage.actors.length).toBeGreaterThan(5);
    expect(stage.actors.filter((actor) => !stayedInside(actor)).map(({ eid }) => eid)).toEqual([]);
    expect(Math.max(...stage.actors.map((actor) => actor.most('moved')))).toBeGreaterThan(0.1);
  },
);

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
