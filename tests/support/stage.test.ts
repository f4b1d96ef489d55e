// The driver's own checks must be able to fail. Each test breaks a guarantee behind the controller's back.
import { expect, test } from 'vitest';
import { Mode } from '../../src/index.js';
import { barrier, floor } from './shapes.js';
import { createStage } from './stage.js';

test.each([
  [0.8, /inside the level/],
  [2, /went through the level/],
  [-0.8, /inside solid/],
  [-2, /went through solid/],
  [0.1, /overlap/],
])('a scripted character moved to x = %d fails the tick with %s', (x, fault) => {
  const stage = createStage([floor(), barrier(1)]);
  stage.addSolid(barrier(0), { x: -1 });
  const [cheat] = [-0.3, 0.35].map((start) => stage.spawn({ x: start, mode: Mode.Scripted }));
  stage.run(1);
  stage.world.characters.Position.x[cheat.eid] = x;
  expect(() => stage.run(1)).toThrow(fault);
});
