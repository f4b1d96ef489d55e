import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import {
  addSolid,
  advanceFixedStep,
  createFixedStep,
  interpolatePosition,
  interpolateYaw,
  stepCharacters,
  teleport,
} from '../../src/index.js';
import { createFlatWorld, deck, spawn } from './yard.js';

test.each([24, 30, 59, 60, 75, 144, 240])(
  'at %i frames a second, a second is 60 ticks and drawn motion is even',
  (rate) => {
    const [world, clock, drawn] = [createFlatWorld(), createFixedStep(), { x: 0, y: 0, z: 0 }];
    const eid = spawn(world);
    world.characters.Velocity.x[eid] = 3;
    let ticks = 0;
    for (let frame = 1; frame <= rate; frame++) {
      ticks += advanceFixedStep(world, clock, 1 / rate);
      expect(interpolatePosition(world, eid, clock.alpha, drawn).x).toBeCloseTo(
        3 * Math.max(0, frame / rate - 1 / 60),
        6,
      );
    }
    expect(ticks).toBe(60);
  },
);

test('a long frame runs no more than the cap, and the rest is dropped', () => {
  const [world, clock, seen] = [createFlatWorld(), createFixedStep({ maxTicks: 3 }), []];
  expect(advanceFixedStep(world, clock, 3600.5 / 60, (ticked) => seen.push(ticked === world))).toBe(3);
  expect(seen).toEqual([true, true, true]);
  expect(clock.alpha).toBeCloseTo(0.5, 9);
  expect(advanceFixedStep(world, clock, 0)).toBe(0);
});

test('a solid is drawn between its last two poses, turning the shorter way, and a teleport is not smeared', () => {
  const world = createFlatWorld();
  const { Position, Solid } = world.characters;
  const door = addSolid(world, addEntity(world), { shape: deck, yaw: 3 });
  [Position.x[door], Solid.yaw[door]] = [2, -3];
  stepCharacters(world);
  Position.x[door] = 50;
  expect(interpolatePosition(world, door, 0.25, {})).toEqual({ x: 0.5, y: 0, z: 0 });
  expect(Math.cos(interpolateYaw(world, door, 0.5))).toBeCloseTo(-1, 12);
  teleport(world, door, 7, 8, 9);
  expect(interpolatePosition(world, door, 0.25, {})).toEqual({ x: 7, y: 8, z: 9 });
});

test('bad arguments are named', () => {
  const [world, clock] = [createFlatWorld(), createFixedStep()];
  const eid = spawn(world);
  expect(() => createFixedStep({ maxTicks: 0 })).toThrow('maxTicks must be');
  expect(() => advanceFixedStep(world, clock, Number.NaN)).toThrow(
    'seconds must be a finite number, 0 or more, got NaN',
  );
  expect(() => advanceFixedStep(world, 0.016)).toThrow('clock must be');
  expect(() => advanceFixedStep(createFlatWorld({ dt: 0 }), clock, 1)).toThrow('dt must be a finite number above 0');
  expect(() => interpolatePosition(world, 9, 0, {})).toThrow('a character or a solid, got 9');
  expect(() => interpolatePosition(world, eid, 2, {})).toThrow('alpha must be from 0 to 1, got 2');
  expect(() => interpolateYaw(world, eid, 0)).toThrow('a solid, got 1');
  expect(clock.alpha).toBe(0);
});
