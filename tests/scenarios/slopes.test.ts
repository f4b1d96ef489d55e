import { describe, expect, test } from 'vitest';
import { MM, STILL } from '../support/matchers.js';
import { block, degrees, floor, hillside, incline } from '../support/shapes.js';
import { combinations, inEveryFrame } from '../support/stage.js';

/** A walker may stand on a steep face as high as on a step, plus the gap under its soles. */
const FOOTHOLD = 0.37;

/** Two 60° faces that meet along x = 0, where the bottom rises by `grade` per metre of z. */
const gully = (grade) =>
  floor({ x: [-3, 3], z: [-30, 30], columns: 2, heightAt: (x, z) => Math.abs(x) * Math.tan(degrees(60)) + grade * z });

inEveryFrame((createStage) => {
  describe('on a walkable slope', () => {
    test.each([60, 240])('one degree under the limit is climbed at %d Hz', (rate) => {
      const stage = createStage([floor(), hillside(1, 49)], { rate });
      const walker = stage.enter().walk(3);
      stage.run(3 * rate);
      expect(walker.y).toBeGreaterThanOrEqual(3);
    });

    test('a diagonal stays a diagonal', () => {
      const stage = createStage([hillside(0, 30)]);
      const walker = stage.enter({ x: 2, y: 1.25 }, 0.5).walk(2, 2);
      const { x, z } = walker;
      stage.run(120);
      expect((walker.z - z) / (walker.x - x)).toBeNear(1, 0.005);
    });

    test.each([5, 30, 49])('twenty idle seconds on %d° move nobody', (angle) => {
      const stage = createStage([hillside(0, angle)]);
      const idler = stage.enter({ x: 5, y: 5 * Math.tan(degrees(angle)) + 0.2 }, 0.5);
      const { x, y } = idler;
      stage.run(1200);
      expect(Math.hypot(idler.x - x, idler.y - y)).toBeLessThanOrEqual(MM);
      expect(idler.ticksInAir).toBe(0);
    });

    test('a hop that the hill catches up with does not brake a sprint', () => {
      const stage = createStage([hillside(0, 40)], { rate: 20 });
      const sprinter = stage.enter({ x: 1, y: 0.85 }).walk(12).launch(2);
      stage.run(10);
      expect(sprinter.x).toBeGreaterThanOrEqual(6.5);
    });
  });

  describe('at the foot of a steep face', () => {
    test.each(combinations({ angle: [51, 60, 80], rate: [60, 240] }))(
      '$angle° is a calm stop at $rate Hz',
      ({ angle, rate }) => {
        const stage = createStage([floor(), hillside(1, angle)], { rate });
        const walker = stage.enter().walk(3);
        stage.run(3 * rate);
        expect(walker.most('y')).toBeLessThanOrEqual(FOOTHOLD);
        expect(walker.most('moved', rate)).toBeLessThanOrEqual(STILL);
        expect(walker.grounded).toBe(true);
      },
    );

    test.each([
      { limit: 50, angle: 51 },
      { limit: 50, angle: 60 },
      { limit: 30, angle: 31 },
      { limit: 30, angle: 45 },
    ])('$angle° stops a limit of $limit° also where the floor ends at the face', ({ limit, angle }) => {
      const stage = createStage([floor({ x: [-30, 1] }), hillside(1, angle)]);
      const walker = stage.enter({ maxSlope: degrees(limit) }).walk(3);
      stage.run(180);
      expect(walker.most('y')).toBeLessThanOrEqual(FOOTHOLD);
      expect(walker.least('y')).toBeGreaterThanOrEqual(-MM);
      expect(walker.most('moved', 60)).toBeLessThanOrEqual(STILL);
      expect(walker.ticksInAir).toBe(0);
    });

    test('jumping at every chance gets no higher than one jump', () => {
      const stage = createStage([floor(), hillside(1, 60)]);
      const hopper = stage.enter().walk(3);
      stage.run(600, () => hopper.grounded && hopper.launch(5));
      expect(hopper.most('y')).toBeLessThanOrEqual(1.7);
    });

    test('a slanting walk follows it without bobbing', () => {
      const stage = createStage([floor(), hillside(1, 60)]);
      const walker = stage.enter().walk(2, 2);
      stage.run(300);
      expect(walker.z).toBeNear(10, 0.05);
      expect(walker.ticksInAir).toBe(0);
      expect(Math.max(walker.most('dy', 120), -walker.least('dy', 120))).toBeLessThanOrEqual(MM);
    });
  });

  describe('high on a steep face', () => {
    function slideDown(ground, angle, uphill) {
      const stage = createStage([ground, hillside(0, angle)]);
      const slider = stage.spawn({ x: 5 / Math.tan(degrees(angle)), y: 6.3 }).walk(uphill);
      stage.run(180);
      return slider;
    }

    test.each(combinations({ angle: [55, 75], uphill: [0, 3] }))(
      '$angle° gives no footing to one who pushes at $uphill m/s',
      ({ angle, uphill }) => {
        const slider = slideDown(floor(), angle, uphill);
        expect(slider.y).toBeLessThanOrEqual(FOOTHOLD);
        expect(slider.grounded).toBe(true);
        expect(slider.trail.filter(({ y, grounded }) => grounded && y >= FOOTHOLD)).toEqual([]);
      },
    );

    test.each(combinations({ angle: [51, 55, 75], uphill: [0, 3] }))(
      'sliding down $angle° against $uphill m/s does not miss a floor that only begins at the face',
      ({ angle, uphill }) => {
        const slider = slideDown(floor({ x: [-30, 0] }), angle, uphill);
        expect(slider.grounded).toBe(true);
        expect(slider.least('y')).toBeGreaterThanOrEqual(-0.05);
      },
    );
  });

  // On a steep slope their feet sphere holds the soles off the ground. Over a level floor that must not show.
  describe.each([{ maxSlope: degrees(80) }, { height: 0.6 }])('with short legs for its slope limit (%o)', (body) => {
    test('a fall is not cut short', () => {
      const stage = createStage([floor()], { rate: 240 });
      const faller = stage.spawn({ ...body, y: 2 });
      stage.run(240);
      expect(faller).toStandAt(0);
      expect(faller.most('moved')).toBeLessThanOrEqual(Math.sqrt(2 * 9.81 * 2) / 240 + MM);
    });

    test.each([0.4, 0.8, 1.5])('a ledge of %d m is fallen from', (height) => {
      const stage = createStage([floor(), block({ x: [-5, 1], y: [0, height] })], { rate: 240 });
      const walker = stage.enter({ ...body, y: height }).walk(3);
      stage.run(480);
      expect(walker).toStandAt(0);
      expect(walker.ticksInAir).toBeGreaterThan(0);
      expect(-walker.least('dy')).toBeLessThanOrEqual(0.05);
    });
  });

  test('a slope limit of 80° keeps a walker on a descent of 75°', () => {
    const drop = Math.tan(degrees(75));
    const stage = createStage([floor({ x: [-5, 1], y: drop }), incline([1, drop], [2, 0]), floor()]);
    const walker = stage.enter({ maxSlope: degrees(80), y: drop }).walk(3);
    stage.run(90);
    expect(walker).toStandAt(0);
    expect(walker.ticksInAir).toBe(0);
  });

  describe('wedged between two steep faces', () => {
    test('one can rest, walk and jump', () => {
      const stage = createStage([gully(0)]);
      const hiker = stage.spawn({ x: 0.2, y: 2 });
      stage.run(180);
      expect(hiker.grounded).toBe(true);
      expect(hiker.most('moved', 60)).toBeLessThanOrEqual(STILL);
      expect(hiker.vy).toBeNear(0, 0.2);

      hiker.walk(0, 2);
      stage.run(60);
      expect(hiker.z).toBeNear(2, 0.05);

      const takeOff = hiker.launch(5).y;
      stage.run(60);
      expect(hiker.most('y', 60) - takeOff).toBeGreaterThanOrEqual(1.2);
    });

    test('one can follow the bottom uphill', () => {
      const stage = createStage([gully(0.2)]);
      const hiker = stage.enter({ y: 0.5 }, 1).walk(0, 2);
      stage.run(120);
      expect(hiker.z).toBeGreaterThanOrEqual(3);
    });
  });
});
