// Guarantees 1 and 2 among solids that slide, rise and turn at random.
import { expect, test } from 'vitest';
import { box, wall } from '../../levels/builder.js';
import { createDice, openCells, SEEDS, stayedInside, stir } from './cells.js';

function addMover(dice, stage) {
  const width = dice.between(0.5, 3);
  const height = dice.magnitude(0.1, 3);
  const sheet = wall({ from: { x: -width, z: 0 }, to: { x: width, z: 0 }, height });
  const mesh = dice.chance(0.3) ? sheet : box({ width, height, depth: dice.magnitude(0.1, 3) });
  const waves = [5, 2, 3, 3].map((reach) => [
    dice.chance(0.3) ? 0 : reach,
    dice.magnitude(0.005, 0.1),
    dice.between(0, 7),
  ]);
  // It comes down from above the cells, so nobody starts inside it.
  const poseAt = (tick) => {
    const [x, y, z, yaw] = waves.map(([reach, rate, phase]) => reach * Math.sin(rate * tick + phase));
    return { x, y: y + Math.max(0.5, 12 - 0.3 * tick), z, yaw };
  };
  return { solid: stage.addSolid(mesh, poseAt(0)), poseAt };
}

// The stage fails a tick that ends with anyone inside the level, inside another, or inside a solid with no crush reported.
// The extra seeds squeeze a character against a wall, into the floor, under another's feet, under an edge, as a
// rider against a neighbour, between two solids, and with its legs in a slope.
test.each([...SEEDS, 22, 29, 87, 105, 271, 335, 413, 573, 668, 794, 1282])(
  'nobody is pushed into or through anything (seed %d)',
  (seed) => {
    const dice = createDice(seed);
    const stage = openCells(dice, { rate: dice.magnitude(20, 120), checkPaths: false });
    const movers = Array.from({ length: 4 }, () => addMover(dice, stage));
    const met = new Set();
    stage.run(150, (tick) => {
      for (const actor of stage.actors) stir(dice, actor, 10);
      for (const { solid, poseAt } of movers) solid.moveTo(poseAt(tick));
      const { other, count } = stage.world.characters.contacts;
      for (const eid of other.subarray(0, count)) met.add(eid);
    });
    expect(stage.actors.filter((actor) => !stayedInside(actor)).map(({ eid }) => eid)).toEqual([]);
    expect(movers.some(({ solid }) => met.has(solid.eid))).toBe(true);
  },
);

// The extra seeds put a solid through the spine of one who is jumping, with the nearest way out below the floor.
test.each([...SEEDS, 50, 133])('solids that appear push nobody into or through anything (seed %d)', (seed) => {
  const dice = createDice(seed);
  const stage = openCells(dice, { rate: dice.magnitude(20, 120), checkPaths: false });
  const solids = [];
  stage.run(150, (tick) => {
    for (const actor of stage.actors) stir(dice, actor, 10);
    if (tick % 5 !== 0) return;
    const { x, y, z } = stage.actors[tick % stage.actors.length];
    const [width, height, depth] = [0, 0, 0].map(() => dice.magnitude(0.2, 3));
    const pose = { x: x + dice.between(-1, 1), y: y + dice.between(-1, 1), z, yaw: dice.between(0, 7) };
    solids.push(stage.addSolid(box({ width, height, depth }), pose));
    if (solids.length > 4) stage.remove(solids.shift());
  });
  expect(stage.actors.filter((actor) => !stayedInside(actor)).map(({ eid }) => eid)).toEqual([]);
});
