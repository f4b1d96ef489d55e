import { expect, test } from 'vitest';
import { addImpulse, addMotor, createLevel, GroundState, setSurface, stepCharacters } from '../../src/index.js';
import { createFlatWorld, spawn } from '../gameplay/yard.js';
import '../support/matchers.js';
import { floor } from '../support/shapes.js';

/** One settled character with a motor. `run` returns its height after each tick. */
function openTrack(settings = {}, { mesh = floor(), y = 0, rate = 60 } = {}) {
  const world = createFlatWorld({ level: createLevel(mesh), dt: 1 / rate });
  const eid = addMotor(world, spawn(world, { y }), settings);
  const run = (ticks) => Array.from({ length: ticks }, () => stepCharacters(world).characters.Position.y[eid]);
  const runWhile = (state) => {
    for (let tick = 0; tick < 1000 && world.characters.Ground.state[eid] === state; tick++) run(1);
  };
  run(1);
  return { world, eid, run, runWhile, ...world.characters };
}

test('it reaches its speed at its acceleration, and a diagonal is no faster', () => {
  const { eid, run, Motor, Velocity } = openTrack({ speed: 6, acceleration: 12 });
  Motor.moveX[eid] = Motor.moveZ[eid] = 1;
  run(15);
  expect(Math.hypot(Velocity.x[eid], Velocity.z[eid])).toBeCloseTo(3, 9);
  run(30);
  expect(Math.hypot(Velocity.x[eid], Velocity.z[eid])).toBeCloseTo(6, 9);
});

test('knockback survives the next tick and fades to nothing', () => {
  const { world, eid, run, Position, Velocity } = openTrack({ acceleration: 20 });
  addImpulse(world, eid, 10, 0, 0);
  run(60);
  expect(Position.x[eid]).toBeNear(2.5, 0.1);
  expect(Velocity.x[eid]).toBe(0);
});

test.each([
  [30, 1],
  [240, 1],
  [60, 0.3],
])('a jump reaches its height once, at %d Hz and gravity scale %d', (rate, gravityScale) => {
  const { eid, run, Motor } = openTrack({ jumpHeight: 1.5, gravityScale }, { rate });
  Motor.jump[eid] = 1;
  expect(Math.max(...run(2.5 * rate))).toBeNear(1.5, 0.005);
  expect(Math.max(...run(rate))).toBe(0);
});

test('letting go early cuts the jump short', () => {
  const { eid, run, Motor } = openTrack({ jumpHeight: 2 });
  Motor.jump[eid] = 1;
  const [before] = run(5).slice(-1);
  Motor.cutJump[eid] = 1;
  expect(Math.max(...run(60))).toBeNear(before + (2 - before) / 4, 0.01);
});

test.each([
  [4, true],
  [9, false],
])('%d ticks after walking off an edge, a jump works: %s', (late, works) => {
  const { eid, run, runWhile, Motor, Velocity } = openTrack({}, { mesh: floor({ x: [-5, 1] }) });
  Motor.moveX[eid] = 1;
  runWhile(GroundState.Grounded);
  run(late);
  Motor.jump[eid] = 1;
  run(1);
  expect(Velocity.y[eid] > 0).toBe(works);
});

test('coyote time is no second jump', () => {
  const { eid, run, Motor } = openTrack({ jumpHeight: 1, coyoteTime: 0.3 });
  Motor.jump[eid] = 1;
  run(4);
  Motor.jump[eid] = 1;
  expect(Math.max(...run(60))).toBeNear(1, 0.005);
});

test.each([
  [34, 1],
  [20, 0],
])('a press on tick %d of a 39-tick fall gives a jump of %d m on landing', (tick, height) => {
  const { eid, run, runWhile, Motor } = openTrack({}, { y: 2 });
  run(tick);
  Motor.jump[eid] = 1;
  runWhile(GroundState.Airborne);
  expect(Math.max(...run(60))).toBeNear(height, 0.005);
});

test('a fall stops gaining speed, and the landing tells that speed for one tick', () => {
  const { eid, run, runWhile, Ground } = openTrack({ maxFallSpeed: 8 }, { y: 30 });
  const [before, after] = run(120).slice(-2);
  expect(before - after).toBeCloseTo(8 / 60, 9);
  runWhile(GroundState.Airborne);
  expect(Ground.landingSpeed[eid]).toBe(8);
  run(1);
  expect(Ground.landingSpeed[eid]).toBe(0);
});

test('mud slows, and ice takes the grip', () => {
  const { world, eid, run, Motor, Velocity } = openTrack(
    { speed: 4, acceleration: 30 },
    { mesh: floor({ surface: 7 }) },
  );
  setSurface(world, 7, { speed: 0.5 });
  Motor.moveX[eid] = 1;
  run(30);
  expect(Velocity.x[eid]).toBe(2);
  setSurface(world, 7, { grip: 0.1 });
  Motor.moveX[eid] = 0;
  run(20);
  expect(Velocity.x[eid]).toBeCloseTo(1, 9);
});

test('input that is not a number is reported, and moves nobody', () => {
  const { world, eid, run, Motor, Position } = openTrack();
  const reports = [];
  world.characters.onInvalid = ({ message }) => reports.push(message);
  Motor.moveZ[eid] = Number.NaN;
  run(1);
  expect(reports).toEqual([expect.stringMatching(/Entity 1: Motor\.moveZ .* got NaN/)]);
  expect([Position.x[eid], Position.y[eid], Position.z[eid]]).toEqual([0, 0, 0]);
});

test('bad settings are refused by name, and nothing changes', () => {
  const { world, eid, Motor } = openTrack({ speed: 3 });
  expect(() => addMotor(world, eid, { speed: 9, jumpHeight: -1 })).toThrow(/jumpHeight .* got -1/);
  expect(() => addMotor(world, 77)).toThrow(/a character, got 77/);
  expect(() => addImpulse(world, eid, 0, Number.NaN, 0)).toThrow(/y .* got NaN/);
  expect(Motor.speed[eid]).toBe(3);
});
