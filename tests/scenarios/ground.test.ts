import { describe, expect, test } from 'vitest';
import { GAP, MM, STILL } from '../support/matchers.js';
import { barrier, block, degrees, floor, rampToPlateau, stairsToPlateau } from '../support/shapes.js';
import { combinations, inEveryFrame } from '../support/stage.js';

const GRAVITY = 9.81;
const HOUSE_STAIRS = { rise: 0.18, run: 0.28 };

inEveryFrame((createStage) => {
  describe('in the air', () => {
    test.each([30, 60, 240])('a 2 m drop follows the law of falling at %d Hz, with no snap at the end', (rate) => {
      const stage = createStage([floor()], { rate });
      const faller = stage.spawn({ y: 2 });
      stage.run(rate);
      expect(faller.ticksInAir).toBeNear(rate * Math.sqrt(4 / GRAVITY), 2);
      expect(-faller.least('dy')).toBeLessThanOrEqual(6.7 / rate + 0.02);
      expect(faller).toStandAt(0);
    });

    test.each([30, 60, 240])('a jump peaks at v² / 2g at %d Hz', (rate) => {
      const stage = createStage([floor()], { rate });
      const jumper = stage.enter().launch(5);
      const takeOff = jumper.y;
      stage.run(2 * rate);
      expect(jumper.most('y') - takeOff).toBeNear(25 / (2 * GRAVITY), 0.01);
    });

    test('the upper of two sheets catches a dive at 200 m/s', () => {
      const stage = createStage([floor(), floor({ y: -2.5 })]);
      const diver = stage.spawn({ x: 0.5, y: 11, z: 0.2 }).launch(-200);
      stage.run(10);
      expect(diver).toStandAt(0);
      expect(diver.vy).toBeNear(0, 0.2);
    });

    test('walking off the end of the level is a fall', () => {
      const stage = createStage([floor({ x: [-5, 0] })]);
      const walker = stage.enter({ x: -1 }).walk(4);
      stage.run(120);
      expect(walker.y).toBeLessThanOrEqual(-12);
      expect(walker.grounded).toBe(false);
    });

    test.each(combinations({ x: [0.1, 0.2, 0.29, 0.4, 0.55, 0.7, 0.8, 0.9, 1], speed: [0, 1] }))(
      'dropping $x m beside a cliff while steering at it at $speed m/s ends on one of the two floors',
      ({ x, speed }) => {
        const stage = createStage([floor({ y: -3 }), block({ x: [-9, 0], y: [-3, 0] })]);
        const faller = stage.spawn({ x, y: 0.5 }).walk(-speed);
        stage.run(150);
        expect(faller).toStandAt(faller.y > -1 ? 0 : -3);
        const hovering = faller.trail.filter(({ grounded, moved }) => !grounded && moved < MM);
        expect(hovering.length).toBeLessThanOrEqual(10);
      },
    );

    test.each([
      { height: 1.2, ends: 1.2 },
      { height: 1.7, ends: 0 },
    ])('a jump at a $height m ledge ends at y = $ends', ({ height, ends }) => {
      const stage = createStage([floor(), block({ x: [1, 30], y: [0, height] })]);
      const jumper = stage.enter({ x: 0.5 }).walk(3).launch(5);
      stage.run(120);
      expect(jumper).toStandAt(ends);
    });
  });

  describe('on floors', () => {
    test('a ray that lands exactly on an edge or a vertex still finds the ground', () => {
      const stage = createStage([floor({ x: [-2, 12], z: [-2, 12], columns: 14, rows: 14 })]);
      const [diagonal, alongX, alongZ] = [{}, { x: 2 }, { z: 2 }].map((at) => stage.spawn(at));
      const ontoVertex = stage.spawn({ x: -1, y: 3, z: -1 });
      stage.settle();
      const walkers = [diagonal.walk(3.75, 3.75), alongX.walk(3.75, 0), alongZ.walk(0, 3.75)];
      stage.run(120);
      for (const walker of walkers) {
        expect(walker.ticksInAir).toBe(0);
        expect(walker.most('y') - walker.least('y')).toBeLessThanOrEqual(MM);
      }
      expect(ontoVertex).toStandAt(0);
    });

    test('one walks under a balcony while another walks on it', () => {
      const stage = createStage([floor(), floor({ x: [1, 9], y: 1.9 })]);
      const [under, over] = [stage.spawn(), stage.spawn({ x: 8, y: 1.9 })];
      stage.settle();
      under.walk(3);
      over.walk(-3);
      stage.run(120);
      expect(under).toStandAt(0);
      expect(over).toStandAt(1.9);
      expect(under.x).toBeNear(6, MM);
      expect(over.x).toBeNear(2, MM);
    });

    test.each([0.002, 0.1])('planks with %d m between them are a floor', (gap) => {
      const planks = Array.from({ length: 23 }, (_, k) =>
        block({ x: [0.3 * (k - 3), 0.3 * (k - 2) - gap], y: [-0.05, 0], z: [-2, 2] }),
      );
      const stage = createStage([floor({ y: -3 }), ...planks]);
      const walker = stage.enter({ x: 0.1 }).walk(1);
      stage.run(240);
      expect(walker.x).toBeNear(4.1, 0.01);
      expect(walker.least('y')).toBeGreaterThanOrEqual(-0.02);
      expect(walker.ticksInAir).toBe(0);
    });
  });

  describe('at a single step', () => {
    const speed = [0.5, 3, 10, 60];
    function walkAtStep(height, speed) {
      const stage = createStage([floor(), block({ x: [1, 400], y: [0, height] })]);
      const walker = stage.enter().walk(speed);
      stage.run(240);
      return walker;
    }

    test.each(combinations({ height: [0.05, 0.34], speed }))(
      '$height m is climbed at $speed m/s',
      ({ height, speed }) => {
        expect(walkAtStep(height, speed)).toStandAt(height);
      },
    );

    test.each(combinations({ height: [0.36, 0.45, 0.6], speed }))(
      '$height m is a wall at $speed m/s',
      ({ height, speed }) => {
        const walker = walkAtStep(height, speed);
        expect(walker).toStandAt(0);
        expect(walker.x).toBeLessThanOrEqual(1);
        expect(walker.most('moved', 30)).toBeLessThanOrEqual(STILL);
      },
    );

    test('a 40 cm sheet is a wall too, though it has no top for the ray to find', () => {
      const stage = createStage([floor(), barrier(1, [0, 0.4])]);
      const walker = stage.enter().walk(8);
      stage.run(120);
      expect(walker.x).toBeLessThanOrEqual(1);
      expect(walker).toStandAt(0);
    });

    test.each([55, 70])('a riser that leans back at %d° is climbed like an upright one', (angle) => {
      const stage = createStage([floor(), rampToPlateau([1, 1 + 0.25 / Math.tan(degrees(angle))], 0.25)]);
      const walker = stage.enter().walk(1);
      stage.run(180);
      expect(walker).toStandAt(0.25);
      expect(walker.x).toBeGreaterThanOrEqual(2.8);
    });

    function walkUnder(ceiling) {
      const stage = createStage([floor(), block({ x: [1, 30], y: [0, 0.2] }), floor({ y: ceiling })]);
      const walker = stage.enter().walk(2, 1);
      stage.run(120);
      return walker;
    }

    test('5 cm of headroom on top is enough', () => {
      const walker = walkUnder(2.05);
      expect(walker).toStandAt(0.2);
      expect(walker.x).toBeGreaterThanOrEqual(3.8);
      expect(walker.z).toBeNear(2, 0.05);
    });

    test('with 5 cm too little, the walker slides along it', () => {
      const walker = walkUnder(1.95);
      expect(walker.x).toBeLessThanOrEqual(1 + MM);
      expect(walker.z).toBeNear(2, 0.05);
      expect(walker.least('y')).toBeGreaterThanOrEqual(-MM);
    });
  });

  describe('on stairs and ramps', () => {
    test.each([20, 60, 1000])('a stroll upstairs keeps its pace at %d Hz', (rate) => {
      const stage = createStage([floor(), stairsToPlateau(1, { steps: 10, ...HOUSE_STAIRS })], { rate });
      const walker = stage.enter().walk(1.5);
      stage.run(4 * rate);
      expect(walker).toStandAt(1.8);
      expect(walker.x).toBeGreaterThanOrEqual(5.8);
      expect(walker.ticksInAir).toBe(0);
    });

    const ladders = [
      { rise: 0.25, run: 0.25 },
      { rise: 0.3, run: 0.3 },
      { rise: 0.2, run: 0.18 },
    ].flatMap((step) => [0, 3].map((sideways) => ({ ...step, sideways })));

    test.each(ladders)(
      'steps $rise m high and $run m deep are climbed, drifting at $sideways m/s',
      ({ rise, run, sideways }) => {
        const stage = createStage([floor(), stairsToPlateau(1, { steps: 8, rise, run })]);
        const walker = stage.enter().walk(3, sideways);
        stage.run(120);
        expect(walker).toStandAt(8 * rise);
        expect(walker.x).toBeGreaterThanOrEqual(5);
        expect(walker.ticksInAir).toBe(0);
      },
    );

    test.each([
      ['stairs', stairsToPlateau(1, { steps: 20, ...HOUSE_STAIRS })],
      ['a ramp', rampToPlateau([1, 5], 3.6)],
    ])('strides of 60 cm a tick lose nothing going up %s', (_, way) => {
      const stage = createStage([floor(), way], { rate: 20 });
      const sprinter = stage.enter().walk(12);
      stage.run(20);
      expect(sprinter).toStandAt(3.6);
      expect(sprinter.x).toBeGreaterThanOrEqual(11.4);
      expect(sprinter.ticksInAir).toBe(0);
    });

    const descents = {
      stairs: stairsToPlateau(1, { steps: 10, ...HOUSE_STAIRS }),
      ramp: rampToPlateau([1.7, 3.5], 1.8),
    };

    test.each(combinations({ way: Object.keys(descents), rate: [20, 60] }))(
      'a sprint down the $way at $rate Hz keeps its footing',
      ({ way, rate }) => {
        const stage = createStage([floor(), descents[way]], { rate });
        const sprinter = stage.enter({ x: 5, y: 1.8 }).walk(-9);
        stage.run(rate);
        expect(sprinter).toStandAt(0);
        expect(sprinter.x).toBeLessThanOrEqual(-3.4);
        expect(sprinter.ticksInAir).toBe(0);
      },
    );

    test('a crest is not a ski jump', () => {
      const stage = createStage([floor(), rampToPlateau([1, 4.46], 2)]);
      const runner = stage.enter().walk(8);
      stage.run(90);
      expect(runner).toStandAt(2);
      expect(runner.most('y')).toBeLessThanOrEqual(2 + GAP);
      expect(runner.ticksInAir).toBe(0);
    });
  });
});
