// A head is not ground, even where walls leave those below little room to make way.
import { expect, test } from 'vitest';
import { floor, screen } from '../support/shapes.js';
import { createStage } from '../support/stage.js';
import { createDice, SEEDS } from './cells.js';

const CHILD = { radius: 0.2, height: 1.1, stepHeight: 0.25 };

/** Eight stand packed into a sharp corner, and one more is above the innermost of them. */
function packCorner(dice) {
  const width = dice.between(5, 10);
  const stage = createStage([floor(), screen([0, 0], [-10, width]), screen([0, 0], [-10, -width])], {
    frame: dice.frame(),
  });
  for (let place = 0; place < 8; place++) {
    const body = dice.chance(0.4) ? CHILD : {};
    stage.spawn({ x: -2 - 0.7 * place, z: dice.between(-0.5, 0.5), ...body }).walk(4, dice.between(-1, 1));
  }
  stage.run(150);
  return stage;
}

test.each(SEEDS.flatMap((seed) => [true, false].map((isPressing) => ({ seed, isPressing }))))(
  'one who lands on a crowd in a corner gets down (seed $seed, pressing $isPressing)',
  ({ seed, isPressing }) => {
    const dice = createDice(seed);
    const stage = packCorner(dice);
    stage.spawn({ x: -dice.between(0.7, 1), y: 2, z: dice.between(-0.01, 0.01) }).walk(4);
    stage.run(20);
    if (!isPressing) for (const actor of stage.actors) actor.walk(0, 0);
    stage.run(160);
    for (const actor of stage.actors) expect(actor).toStandAt(0);
  },
);

test('one who drifts down onto heads leaves them no faster than it came', () => {
  const stage = createStage([floor()], { gravity: 0 });
  for (const turn of [0, 2.1, 4.2]) stage.spawn({ x: 0.35 * Math.cos(turn), y: 5, z: 0.35 * Math.sin(turn) });
  const drifter = stage.spawn({ y: 6.8 }).launch(-0.2);
  stage.run(600);
  expect(drifter.y).toBeLessThan(6);
  expect(drifter.vy).toBe(-0.2);
});
