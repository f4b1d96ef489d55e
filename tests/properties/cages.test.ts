// Guarantee 1 for solids: a moving cage takes its jumping inmates along, whatever floor takes them over on the way.
import { expect, test } from 'vitest';
import { box, merge } from '../../levels/builder.js';
import { overlapOf, unposePoint } from '../support/judge.js';
import { block, floor } from '../support/shapes.js';
import { createStage } from '../support/stage.js';
import { createDice, SEEDS, stir } from './cells.js';

/** Metres from the cage's middle to its walls, and from its deck to its roof. */
const REACH = 2;
const HEADROOM = 5;
/** A wall pushes one who is perched on a head (25, 173), or pushes one up a step beneath a jumper (the rest). */
const STACKING_SEEDS = [25, 173, 149, 229, 1255];

/** A pose for each tick, which starts at the origin and swings up to these metres and radians from it. */
function createSwing(dice, reaches) {
  const waves = reaches.map((reach) => [dice.chance(0.25) ? 0 : reach, dice.magnitude(0.01, 0.2)]);
  return (tick) => {
    const [x, y, z, yaw] = waves.map(([reach, rate]) => reach * Math.sin(rate * tick));
    return { x, y, z, yaw };
  };
}

/** A low slab, which the cage's deck rises above and sinks below. */
function randomDock(dice) {
  const [x, z, top] = [dice.between(-8, 8), dice.between(-8, 8), dice.between(-0.2, 0)];
  return block({ x: [x, x + dice.between(1, 6)], y: [-1, top], z: [z, z + dice.between(1, 6)] });
}

test.each([...SEEDS, ...STACKING_SEEDS])('nobody leaves a roomy cage, or is crushed in it (seed %d)', (seed) => {
  const dice = createDice(seed);
  const docks = Array.from({ length: 8 }, () => randomDock(dice));
  const stage = createStage([floor({ y: -9 }), ...docks], {
    rate: dice.magnitude(15, 90),
    frame: dice.frame(),
    checkPaths: false,
  });
  const cage = stage.addSolid(box({ width: 2 * REACH, height: HEADROOM, depth: 2 * REACH }));
  const raft = stage.addSolid(merge([randomDock(dice), randomDock(dice)]));
  const [cageAt, raftAt] = [createSwing(dice, [8, 0.3, 8, 3]), createSwing(dice, [5, 0, 5, 1])];
  for (let attempt = 0; attempt < 5; attempt++) {
    const body = { x: dice.between(-1.6, 1.6), y: 0.01, z: dice.between(-1.6, 1.6), radius: 0.3, height: 1.8 };
    if (stage.actors.every((other) => overlapOf(body, other) < 0)) stage.spawn(body);
  }
  stage.run(150, (tick) => {
    for (const actor of stage.actors) {
      expect(actor.crushed).toBe(false);
      const [x, y, z] = unposePoint([actor.x, actor.y, actor.z], cage.pose);
      expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(REACH);
      expect(y).toBeBetween(-0.36, HEADROOM);
      stir(dice, actor, 6);
    }
    cage.moveTo(cageAt(tick));
    raft.moveTo(raftAt(tick));
  });
});
