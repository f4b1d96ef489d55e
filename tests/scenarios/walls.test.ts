import { describe, expect, test } from 'vitest';
import { wall } from '../../levels/builder.js';
import { GAP, MM, STILL } from '../support/matchers.js';
import { barrier, block, degrees, floor, incline, pen, screen } from '../support/shapes.js';
import { combinations, inEveryFrame } from '../support/stage.js';

const RADIUS = 0.3;
/** What a launch at 5 m/s gains under gravity of 9.81 m/s², in metres. */
const APEX = 1.27;

inEveryFrame((createStage) => {
  describe('with nothing in the way', () => {
    test('a walker covers speed times time', () => {
      const stage = createStage([floor()]);
      const walker = stage.enter().walk(3, 4);
      stage.run(300);
      expect(walker.x).toBeNear(15, MM);
      expect(walker.z).toBeNear(20, MM);
      expect(walker.y).toBeBetween(-MM, GAP);
      expect(walker.ticksInAir).toBe(0);
    });

    test.each([4, 60])('a post missed by 3 cm at %d m/s has no effect', (speed) => {
      const stage = createStage([floor(), block({ x: [3, 3.2], y: [0, 3], z: [0.33, 0.53] })]);
      const walker = stage.enter().walk(speed);
      stage.run(60);
      expect(walker.x).toBeNear(speed, MM);
      expect(walker.z).toBeNear(0, MM);
    });

    test('a point, a line and a hair-thin sliver on the floor are not obstacles', () => {
      const point = [1, 0, 0, 1, 0, 0, 1, 0, 0];
      const line = [2, 0, -1, 2, 0, 0, 2, 0, 1];
      const sliver = [3, 0, -5, 3, 0, 5, 3.0000001, 0, 0];
      const stage = createStage([floor(), { positions: [...point, ...line, ...sliver] }]);
      const walker = stage.enter().walk(3);
      stage.run(120);
      expect(walker.x).toBeNear(6, MM);
      expect(walker.ticksInAir).toBe(0);
    });
  });

  describe('head-on', () => {
    const approaches = [
      { speed: 3, rate: 60 },
      { speed: 10, rate: 10 },
      { speed: 10, rate: 1 },
      { speed: 200, rate: 60 },
      { speed: 10_000, rate: 60 },
    ].flatMap((approach) => [-1, 1].map((side) => ({ ...approach, side })));

    test.each(approaches)('a sheet stops $speed m/s at $rate Hz on side $side', ({ speed, rate, side }) => {
      const stage = createStage([floor(), barrier(0)], { rate });
      const runner = stage.enter({ x: 2 * side }).walk(-side * speed);
      stage.run(60);
      expect(side * runner.x - RADIUS).toBeBetween(-MM, GAP);
      expect(runner.vx).toBeNear(0, MM);
    });

    test('thrashing about at 500 m/s never leaves a cell', () => {
      const stage = createStage([floor(), pen(2), floor({ y: 3 })]);
      const prisoner = stage.spawn();
      stage.run(600, (tick) =>
        prisoner.walk(500 * Math.cos(2.4 * tick), 500 * Math.sin(2.4 * tick)).launch(500 * Math.sin(0.9 * tick)),
      );
      for (const { x, y, z } of prisoner.trail) {
        expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThanOrEqual(2 - RADIUS + MM);
        expect(y).toBeBetween(-MM, 1.2 + MM);
      }
    });

    test.each(Array.from({ length: 11 }, (_, k) => (650 + 85 * k) / 1000))(
      'the edge of a shelf %d m up meets the full radius',
      (y) => {
        const stage = createStage([floor(), floor({ x: [1, 3], y })]);
        const walker = stage.enter().walk(6);
        stage.run(60);
        expect(1 - RADIUS - walker.x).toBeBetween(-MM, GAP);
        expect(walker.most('moved', 30)).toBeLessThanOrEqual(STILL);
      },
    );

    test.each([0.1, 10])('a character %d times the usual size steps and stops in proportion', (scale) => {
      const kerb = block({ x: [2 * scale, 90], y: [0, 0.3 * scale] });
      const stage = createStage([floor(), kerb, barrier(8 * scale, [0, 40])]);
      const walker = stage.enter({ radius: RADIUS * scale, height: 1.8 * scale, stepHeight: 0.35 * scale });
      walker.walk(4 * scale);
      stage.run(180);
      expect((8 - RADIUS) * scale - walker.x).toBeBetween(-MM, GAP);
      expect(walker.y - 0.3 * scale).toBeBetween(-MM, GAP);
    });
  });

  describe('along a wall', () => {
    test('the part of the move that is parallel survives unchanged', () => {
      const stage = createStage([floor(), barrier(2)]);
      const runner = stage.enter().walk(60, 60);
      stage.run(10);
      expect(runner.z).toBeNear(10, 0.01);
    });

    test('the joints in a row of blocks cannot be felt', () => {
      const row = Array.from({ length: 20 }, (_, k) => block({ x: [k, k + 1], y: [0, 3], z: [0, 1] }));
      const stage = createStage([floor(), ...row]);
      const walker = stage.enter({ x: 1, z: -0.33 }).walk(3, 3);
      stage.run(300);
      expect(walker.x).toBeNear(16, 0.02);
      expect(walker.least('dx')).toBeGreaterThanOrEqual(0.049);
    });

    test('one who creeps past a joint is told of the wall, never of the joint', () => {
      const stage = createStage([floor(), screen([1, -5], [1, 1]), screen([1, 1], [1, 5])]);
      const { contacts } = stage.world.characters;
      const walker = stage.enter({ z: 0.9 }).walk(3, 0.06);
      stage.run(60);
      stage.run(120, () => {
        expect(contacts.count).toBe(1);
        expect(stage.toScene([contacts.normalX[0], 0, contacts.normalZ[0]])[2]).toBeNear(0, 1e-4);
      });
      expect(walker.z).toBeNear(1.08, MM);
    });

    test('the shallowest of approaches never costs a tick', () => {
      const stage = createStage([floor(), screen([-5, 0], [90, 0])]);
      const walker = stage.enter({ z: -0.35 }).walk(5, 5 * Math.tan(degrees(1)));
      stage.run(600);
      expect(walker.x).toBeNear(50, 0.02);
      expect(walker.least('dx')).toBeGreaterThanOrEqual(0.082);
    });

    test('the slide finds a doorway with 5 cm to spare on each side', () => {
      const jambs = [
        [-9, -0.35],
        [0.35, 9],
      ].map((z) => block({ x: [0, 0.2], y: [0, 3], z }));
      const stage = createStage([floor(), ...jambs]);
      const walker = stage.enter({ x: -1, z: -1.5 }).walk(3, 1.5);
      stage.run(120);
      expect(walker.x).toBeGreaterThanOrEqual(1);
    });

    test('leaning on small tiles neither shortens nor prolongs a jump', () => {
      const sixteen = Array.from({ length: 16 }, (_, k) => k / 4);
      const tiles = combinations({ y: sixteen, z: sixteen }).map(({ y, z }) =>
        wall({ from: { x: 0.33, z: z - 2 }, to: { x: 0.33, z: z - 1.75 }, y, height: 0.25 }),
      );
      const stage = createStage([floor(), ...tiles]);
      const jumper = stage.enter({ z: 0.1 }).walk(2).launch(5);
      stage.run(90);
      expect(jumper.most('y')).toBeNear(APEX, 0.07);
      expect(jumper.ticksInAir).toBeBetween(58, 63);
    });
  });

  describe('in a tight spot', () => {
    test.each([15, 30, 90, 150])('a %d° corner holds a walker still, and lets go at once', (angle) => {
      const [cos, sin] = [Math.cos(degrees(angle / 2)), Math.sin(degrees(angle / 2))];
      const stage = createStage([
        floor(),
        screen([0, 0], [-20 * cos, 20 * sin]),
        screen([-20 * cos, -20 * sin], [0, 0]),
      ]);
      const walker = stage.enter({ x: -5, z: 0.1 }).walk(4);
      stage.run(300);
      expect(-walker.x * sin - RADIUS).toBeBetween(-MM, GAP);
      expect(walker.most('moved', 120)).toBeLessThanOrEqual(STILL);

      walker.walk(-4);
      stage.run(1);
      expect(walker.most('dx', 1)).toBeLessThanOrEqual(-0.066);
    });

    test('a gap 2 cm too narrow is a calm stop, from which a jump is still whole', () => {
      const sides = [
        [-5, -0.29],
        [0.29, 5],
      ].map((z) => block({ x: [0, 5], y: [0, 6], z }));
      const stage = createStage([floor(), ...sides]);
      const walker = stage.enter({ x: -1 }).walk(3);
      stage.run(120);
      expect(walker.x).toBeBetween(-0.14, -0.07);
      expect(walker.most('moved', 60)).toBeLessThanOrEqual(STILL);
      expect(walker.ticksInAir).toBe(0);

      walker.launch(5);
      stage.run(90);
      expect(walker.most('y')).toBeNear(APEX, 0.07);
    });

    test.each([5, 300])('a head that hits the ceiling at %d m/s does not stick to it', (speed) => {
      const stage = createStage([floor(), floor({ y: 2.2 })]);
      const jumper = stage.enter().walk(3).launch(speed);
      stage.run(60);
      expect(jumper.most('y')).toBeBetween(0.37, 0.4 + MM);
      expect(jumper.ticksInAir).toBeLessThanOrEqual(25);
      expect(jumper.x).toBeNear(3, 0.02);
    });

    test('under the eaves a walker stops at full height and can turn back', () => {
      const stage = createStage([floor(), incline([-2, 2.6], [11, 0])]);
      const walker = stage.enter().walk(3);
      stage.run(120);
      expect(walker.x).toBeBetween(1.76, 1.98);
      expect(walker.most('moved', 60)).toBeLessThanOrEqual(STILL);

      walker.walk(-3);
      stage.run(30);
      expect(walker.x).toBeLessThanOrEqual(0.5);
      expect(walker.most('y') - walker.least('y')).toBeLessThanOrEqual(MM);
    });
  });

  describe('after a bad spawn', () => {
    test.each([-0.25, -0.01, 0, 0.01])('%d m from the middle of a wall, the way out is the shortest', (x) => {
      const stage = createStage([floor(), barrier(0)], { easeTicks: 10 });
      const stuck = stage.spawn({ x, z: 0.2 });
      stage.run(60);
      expect(Math.abs(stuck.x) - RADIUS).toBeBetween(-MM, GAP);
      expect(stuck.x * x).toBeGreaterThanOrEqual(0);
      expect(stuck.z).toBeNear(0.2, MM);
      expect(stuck.most('y')).toBeLessThanOrEqual(GAP);
    });

    test.each([0.1, 0.5, 0.85])('%d m deep in the floor, the way out is straight up', (depth) => {
      const stage = createStage([floor()], { easeTicks: 10 });
      const sunk = stage.spawn({ x: 1, y: -depth, z: 2 });
      stage.run(30);
      expect(sunk).toStandAt(0);
      expect(sunk.most('y')).toBeLessThanOrEqual(0.05);
      expect(Math.hypot(sunk.x - 1, sunk.z - 2)).toBeLessThanOrEqual(MM);
    });
  });
});
