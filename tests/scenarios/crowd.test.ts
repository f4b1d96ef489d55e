import { describe, expect, test } from 'vitest';
import { GAP, MM, STILL } from '../support/matchers.js';
import { barrier, chute, degrees, floor, pen } from '../support/shapes.js';
import { combinations, inEveryFrame } from '../support/stage.js';

const times = (length, make) => Array.from({ length }, (_, k) => make(k));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const distanceTo = (actor, x, z) => Math.hypot(actor.x - x, actor.z - z);

function headFor(actor, x, z, speed) {
  const scale = speed / distanceTo(actor, x, z);
  actor.walk((x - actor.x) * scale, (z - actor.z) * scale);
}

inEveryFrame((createStage) => {
  describe('two equals', () => {
    test.each([3, 60, 1000])('charging each other at %d m/s, neither gains ground', (speed) => {
      const stage = createStage([floor()]);
      const [west, east] = [stage.spawn({ x: -2.5 }), stage.spawn({ x: 2.5 })];
      stage.settle();
      west.walk(speed);
      east.walk(-speed);
      stage.run(Math.ceil((60 * 2.2) / speed) + 1);
      expect(west).toTouch(east);
      expect(west.x).toBeLessThan(east.x);
      expect(mean([west.x, east.x])).toBeNear(0, 0.005);
    });

    test('a collision counts though both would end the tick far apart', () => {
      const stage = createStage([floor()]);
      const [alongX, alongZ] = [stage.spawn({ x: -2 }), stage.spawn({ z: -2 })];
      stage.settle();
      alongX.walk(240, 0);
      alongZ.walk(0, 240);
      stage.run(1);
      expect(distanceTo(alongX, 2, 0)).toBeGreaterThanOrEqual(0.5);
      expect(distanceTo(alongZ, 0, 2)).toBeGreaterThanOrEqual(0.5);
    });

    test('a walker brushes past a bystander, who does not budge', () => {
      const stage = createStage([floor()]);
      const [walker, bystander] = [stage.spawn({ x: -2, z: 0.2 }), stage.spawn()];
      stage.settle();
      walker.walk(3);
      stage.run(120);
      expect(walker.x).toBeGreaterThanOrEqual(2.8);
      expect(walker.z).toBeBetween(0.59, 0.66);
      expect(distanceTo(bystander, 0, 0)).toBeLessThanOrEqual(MM);
    });

    test.each(['chaser', 'leader'])('catching up turns into an even pace when the %s has the lower id', (first) => {
      const stage = createStage([floor(), chute([-9, 90])]);
      const spawned = (first === 'chaser' ? [0, 1] : [1, 0]).map((x) => stage.spawn({ x }));
      const [chaser, leader] = spawned.toSorted((a, b) => a.x - b.x);
      stage.settle();
      chaser.walk(6);
      leader.walk(3);
      stage.run(120);
      expect(leader.x).toBeNear(7, 0.02);
      expect(chaser).toTouch(leader);
      expect(chaser.least('dx', 60)).toBeNear(0.05, 0.005);
      expect(chaser.most('dx', 60)).toBeNear(0.05, 0.005);
    });

    test.each([0, 0.2])('one who lands %d m from the middle of a head ends up beside it', (x) => {
      const stage = createStage([floor()]);
      const [bystander, faller] = [stage.spawn(), stage.spawn({ x, y: 2.5 })];
      stage.run(240);
      expect(faller.y).toBeLessThanOrEqual(GAP);
      expect(distanceTo(faller, bystander.x, bystander.z)).toBeGreaterThanOrEqual(0.595);
      expect(bystander.least('y')).toBeGreaterThanOrEqual(-MM);
    });
  });

  describe('many equals', () => {
    test.each([0.65, -0.65])('a column %d m apart runs as freely as one runner', (spacing) => {
      const stage = createStage([floor()]);
      const column = times(12, (k) => stage.spawn({ x: k * spacing }));
      stage.settle();
      for (const runner of column) runner.walk(5);
      stage.run(120);
      for (const [k, runner] of column.entries()) expect(runner.x - k * spacing).toBeNear(10, 0.01);
    });

    test('two guards stop a runner who would slide off either, and let go at once', () => {
      const stage = createStage([floor()]);
      const [runner] = [{ x: -2, z: 0.1 }, { z: -0.45 }, { z: 0.45 }].map((at) => stage.spawn(at));
      stage.settle();
      runner.walk(20);
      stage.run(120);
      expect(runner.x).toBeBetween(-0.47, -0.38);
      expect(runner.most('moved', 60)).toBeLessThanOrEqual(STILL);

      runner.walk(-3);
      stage.run(1);
      expect(runner.most('dx', 1)).toBeLessThanOrEqual(-0.049);
    });

    test('twenty who press into a dead end close up in order and come to rest', () => {
      const stage = createStage([floor(), chute([-30, 0]), barrier(0)]);
      const queue = times(20, (k) => stage.spawn({ x: -1 - 0.7 * k }).walk(5));
      stage.run(600);
      expect(queue[0].x).toBeLessThanOrEqual(-0.3 + MM);
      for (let k = 1; k < queue.length; k++) {
        expect(queue[k].x).toBeLessThan(queue[k - 1].x);
        expect(queue[k]).toTouch(queue[k - 1]);
        expect(queue[k].most('moved', 60)).toBeLessThanOrEqual(MM);
      }
    });

    test('400 who make for one corner pack it, and nobody is squeezed up or out', () => {
      const stage = createStage([floor(), pen(9)]);
      const mob = times(400, (k) =>
        stage.spawn({ x: 0.8 * (k % 20) - 7.6 + Math.sin(k) / 20, z: 0.8 * Math.floor(k / 20) - 7.6 }),
      );
      stage.run(480, () => {
        for (const member of mob) headFor(member, 12, 12, 4);
      });
      expect(Math.max(...mob.flatMap(({ x, z }) => [x, z]))).toBeLessThanOrEqual(8.7 + MM);
      expect(Math.max(...mob.map((member) => member.most('y')))).toBeLessThanOrEqual(0.05);
      expect(mean(mob.flatMap(({ x, z }) => [x, z]))).toBeGreaterThanOrEqual(2);
      expect(mean(mob.map((member) => member.most('moved', 30)))).toBeLessThanOrEqual(0.005);
    });

    test('eight spawned inside each other ease apart and stop', () => {
      const stage = createStage([floor(), pen(1.5)], { easeTicks: 90 });
      const clones = times(8, () => stage.spawn());
      stage.run(180);
      for (const clone of clones) {
        expect(Math.max(Math.abs(clone.x), Math.abs(clone.z))).toBeLessThanOrEqual(1.2 + MM);
        expect(clone.most('y')).toBeLessThanOrEqual(0.05);
        expect(clone.most('moved')).toBeLessThanOrEqual(0.3);
        expect(clone.most('moved', 30)).toBeLessThanOrEqual(STILL);
        expect(Math.hypot(clone.vx, clone.vz)).toBeLessThanOrEqual(1e-6);
      }
    });
  });

  describe('of different sizes', () => {
    test.each(times(9, (k) => (200 + 23 * k) / 100))('a knee-high pet %d m ahead stops a 300 m/s dash', (lead) => {
      const stage = createStage([floor()]);
      const [dasher, pet] = [stage.spawn({ x: -lead }), stage.spawn({ radius: 0.1, height: 0.4, stepHeight: 0.1 })];
      stage.settle();
      dasher.walk(300);
      stage.run(1);
      expect(dasher.x).toBeLessThanOrEqual(0);
      expect(dasher.y).toBeLessThanOrEqual(0.05);
      expect(distanceTo(pet, 0, 0)).toBeLessThanOrEqual(MM);
    });

    test('a colossus is met at its own radius from every side', () => {
      const stage = createStage([floor()]);
      const colossus = stage.spawn({ radius: 5, height: 20, stepHeight: 2 });
      const ring = times(40, (k) => stage.spawn({ x: 9 * Math.cos(0.157 * k), z: 9 * Math.sin(0.157 * k), height: 7 }));
      stage.settle();
      for (const member of ring) headFor(member, 0, 0, 3);
      stage.run(120);
      for (const member of ring) expect(member).toTouch(colossus);
    });
  });

  describe('of different strength', () => {
    test('a shove moves the weaker and leaves its velocity alone', () => {
      const stage = createStage([floor()]);
      const [bully, victim] = [stage.spawn({ strength: 1 }), stage.spawn({ x: 1 })];
      stage.settle();
      bully.walk(3);
      stage.run(30);
      expect(victim.x).toBeGreaterThanOrEqual(2);
      expect(victim.vx).toBeNear(0, 1e-6);
    });

    test('a shove passes down a line until the last one meets a wall', () => {
      const stage = createStage([floor(), chute([-9, 5]), barrier(5)]);
      const [bully, middle, last] = [{ strength: 1 }, { x: 1 }, { x: 2 }].map((body) => stage.spawn(body));
      stage.settle();
      bully.walk(3);
      stage.run(45);
      expect(bully.x).toBeGreaterThanOrEqual(2);

      stage.run(240);
      expect(last.x).toBeBetween(4.6, 4.7 + MM);
      expect(middle).toTouch(last);
      expect(bully).toTouch(middle);
    });

    test.each(combinations({ angle: [20, 45, 75], aside: [0.1, 0.3, 0.5] }))(
      'one who slides along a wall at $angle° shoves a weaker one who stands $aside m further from it',
      ({ angle, aside }) => {
        const stage = createStage([floor(), barrier(0.31)]);
        const bully = stage.spawn({ strength: 1 });
        stage.spawn({ x: -aside, z: 1 });
        stage.settle();
        const along = 4 * Math.cos(degrees(angle));
        bully.walk(4 * Math.sin(degrees(angle)), along);
        stage.run(180);
        expect(bully.z).toBeGreaterThan(0.9 * 3 * along);
      },
    );

    test('a shove drives an arch of bystanders along a corridor', () => {
      const stage = createStage([floor(), barrier(-0.75), barrier(0.75)]);
      const bully = stage.spawn({ strength: 1 });
      for (const [row, x] of [0.1, -0.4, 0.35, -0.2, 0.4, -0.3].entries()) stage.spawn({ x, z: 1 + 0.62 * row });
      stage.settle();
      bully.walk(0, 4);
      stage.run(240);
      expect(bully.z).toBeGreaterThan(12);
    });

    test('one who walks through a crowd beside a wall leaves it behind, if there is no wall on its other side', () => {
      const stage = createStage([floor(), barrier(-1)]);
      const bully = stage.spawn({ z: -1, strength: 1 });
      const crowd = times(60, (k) => stage.spawn({ x: 0.65 * (k % 6) - 0.62, z: 0.65 * Math.floor(k / 6) }));
      stage.settle();
      bully.walk(0, 4);
      stage.run(240);
      expect(bully.z).toBeGreaterThan(13);
      expect(crowd.filter(({ z }) => z > 10)).toEqual([]);
    });

    test('nobody in a zigzag between two walls is shoved faster than the shover walks', () => {
      const stage = createStage([floor(), barrier(-0.35), barrier(0.35)]);
      const bully = stage.spawn({ z: -1, strength: 1 });
      const zigzag = times(12, (row) => stage.spawn({ x: row % 2 ? 0.047 : -0.047, z: 0.603 * row }));
      stage.settle();
      bully.walk(0, 2);
      stage.run(120);
      expect(bully.z).toBeGreaterThan(2);
      expect(Math.max(...zigzag.map((actor) => actor.most('moved')))).toBeLessThan(2 / 60 + MM);
    });

    test('a hundred bystanders make way for one who is stronger', () => {
      const stage = createStage([floor()]);
      const bully = stage.spawn({ x: -2, z: 0.1, strength: 1 });
      times(100, (k) => stage.spawn({ x: 0.7 * (k % 10), z: 0.7 * Math.floor(k / 10) - 3.15 }));
      stage.settle();
      bully.walk(3);
      stage.run(300);
      expect(bully.x).toBeGreaterThanOrEqual(9);
    });
  });
});
